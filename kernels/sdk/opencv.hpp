// Replaces OpenCV's headers in a plain kernel: the image types that OpenCV's CUDA kernels take, and `saturate_cast`.
#pragma once

namespace cv {
namespace cuda {

template <class T>
struct PtrStep {
  T* data;
  size_t step;

  __device__ T* ptr(int y = 0) const { return (T*)((const char*)data + y * step); }
  __device__ T& operator()(int y, int x) const { return ptr(y)[x]; }
};

template <class T>
struct PtrStepSz : PtrStep<T> {
  int cols;
  int rows;
};

using PtrStepb = PtrStep<unsigned char>;
using PtrStepf = PtrStep<float>;
using PtrStepi = PtrStep<int>;
using PtrStepSzb = PtrStepSz<unsigned char>;
using PtrStepSzus = PtrStepSz<unsigned short>;
using PtrStepSzf = PtrStepSz<float>;
using PtrStepSzi = PtrStepSz<int>;

namespace device {

/// Rounds to the nearest, and clamps to the range of an integer type of up to 16 bits.
template <class To, class From>
__device__ To saturate_cast(From value) {
  if constexpr (To(0.5) > To(0)) {
    return To(value);
  } else if constexpr (sizeof(To) > 2) {
    return From(0.5) > From(0) ? To(rint(double(value))) : To(value);
  } else {
    const float lowest = To(-1) < To(0) ? -(1 << (8 * sizeof(To) - 1)) : 0;
    return To(fminf(fmaxf(rintf(float(value)), lowest), lowest + ((1 << 8 * sizeof(To)) - 1)));
  }
}

}  // namespace device
}  // namespace cuda

namespace cudev {
using cuda::device::saturate_cast;
}
using cuda::device::saturate_cast;

}  // namespace cv
