#include <algorithm>

#include "core/cuda/owners.hpp"
#include "kernels/exact_integers.hpp"

namespace tt::cuda {
namespace {

constexpr int threads = 256;
constexpr long long most_blocks = 4096;

/// The axis with the shortest stride comes first.
struct Elements {
  const unsigned char* first;
  long long count;
  int axis_count;
  ArrayAxis axes[ArrayLayout::max_axes];
};

template <class Integer>
__global__ void find_rounded(const __grid_constant__ Elements elements, int* found) {
  for (long long i = blockIdx.x * threads + threadIdx.x; i < elements.count; i += 1LL * gridDim.x * threads) {
    Plane element{const_cast<unsigned char*>(elements.first)};
    long long rest = i;
    for (int axis = 0; axis < elements.axis_count; rest /= elements.axes[axis++].size)
      element.first += rest % elements.axes[axis].size * elements.axes[axis].stride;
    if (!fits_float(element.load<Integer>(0, 0))) *found = 1;
  }
}

Elements elements_of(std::vector<ArrayAxis> axes, const void* first) {
  std::ranges::sort(axes, {}, [](ArrayAxis axis) { return std::llabs(axis.stride); });
  Elements elements{static_cast<const unsigned char*>(first), 1, 0, {}};
  for (const ArrayAxis& axis : axes) {
    if (axis.stride == 0) continue;
    elements.count *= axis.size;
    ArrayAxis* const last = elements.axis_count > 0 ? &elements.axes[elements.axis_count - 1] : nullptr;
    if (last != nullptr && last->size * last->stride == axis.stride) {
      last->size *= axis.size;
    } else {
      elements.axes[elements.axis_count++] = axis;
    }
  }
  return elements;
}

}  // namespace

bool rounds_integers_on_device(const ArrayLayout& layout, const void* first, StreamHandle stream) {
  if (!is_wide_integer(layout.number)) return false;
  // Kernels of any device can write pinned memory. It is never freed, as a thread may end after CUDA has.
  thread_local int* const found = [] {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, sizeof(int), cudaHostAllocPortable), "allocate pinned memory");
    return static_cast<int*>(memory);
  }();
  *found = 0;
  const Elements elements = elements_of(layout.axes, first);
  const bool is_signed = layout.number == Number::i32 || layout.number == Number::i64;
  const auto kernel = size_of(layout.number) == 4
                          ? (is_signed ? find_rounded<int> : find_rounded<unsigned>)
                          : (is_signed ? find_rounded<long long> : find_rounded<unsigned long long>);
  kernel<<<std::min(elements.count / threads + 1, most_blocks), threads, 0, stream>>>(elements, found);
  check(cudaGetLastError(), "launch a kernel");
  check(cudaStreamSynchronize(stream), "check an array's integers");
  return *found != 0;
}

}  // namespace tt::cuda
