#include "kernels/cuda/library_calls.hpp"

#include <cufft.h>

#include <algorithm>
#include <list>
#include <mutex>

#include "core/cuda/owners.hpp"
#include "core/cuda/toolkit.hpp"
#include "kernels/cuda/callers_stream.hpp"

namespace tt::cuda {
namespace {

const LateLibrary& cufft() {
  static const LateLibrary library = load_from_toolkit("cuFFT", fmt::format("libcufft.so.{}", CUFFT_VER_MAJOR));
  return library;
}

void check_cufft(cufftResult result, const char* action) {
  if (result == CUFFT_ALLOC_FAILED) throw OutOfMemory("there is not enough GPU memory to {}", action);
  if (result != CUFFT_SUCCESS) throw Error("cuFFT could not {}: error {}", action, static_cast<int>(result));
}

/// Strides are in elements. A plan has a work area of its own, so each stream needs its own plan.
struct TransformShape {
  int device;
  cudaStream_t stream;
  std::array<long long, 2> size;
  std::array<long long, 2> in_extent;
  std::array<long long, 2> out_extent;
  long long in_entry;
  long long out_entry;
  int entries;

  bool operator==(const TransformShape&) const = default;
};

class TransformPlan {
 public:
  explicit TransformPlan(TransformShape wanted) : shape(wanted) {
    check_cufft(TT_LATE(cufft, cufftCreate)(&handle), "make a plan");
    std::size_t work = 0;
    cufftResult result = TT_LATE(cufft, cufftMakePlanMany64)(handle, 2, wanted.size.data(), wanted.in_extent.data(), 1,
                                                             wanted.in_entry, wanted.out_extent.data(), 1,
                                                             wanted.out_entry, CUFFT_R2C, wanted.entries, &work);
    if (result == CUFFT_SUCCESS) result = TT_LATE(cufft, cufftSetStream)(handle, wanted.stream);
    if (result != CUFFT_SUCCESS) destroy_(handle);
    check_cufft(result, "plan a Fourier transform");
  }
  TransformPlan(const TransformPlan&) = delete;
  TransformPlan& operator=(const TransformPlan&) = delete;
  ~TransformPlan() { destroy_(handle); }

  TransformShape shape;
  cufftHandle handle = 0;

 private:
  decltype(cufftDestroy)* destroy_ = TT_LATE(cufft, cufftDestroy);
};

void refuse_capture(StreamHandle stream, const char* work) {
  if (is_capturing(stream)) throw Error("{} cannot be captured in a CUDA graph", work);
}

}  // namespace

void transform_with_cufft(const Launch& launch, std::span<const ImageView> images, StreamHandle stream) {
  constexpr std::size_t most_plans = 4;
  refuse_capture(stream, "spectrum");
  const ImageView& in = images[launch.pass.inputs[0]];
  const ImageView& out = images[launch.pass.output];
  const int entries = launch.config.grid.z;
  const auto entry_bytes = [&](const ImageView& view) {
    return entries > 1 ? view.strides.entry : view.pitch * view.desc.height;
  };
  constexpr long long real = sizeof(cufftReal);
  constexpr long long complex = sizeof(cufftComplex);
  const TransformShape shape{current_device(),
                             stream,
                             {in.desc.height, in.desc.width},
                             {in.desc.height, in.pitch / real},
                             {in.desc.height, out.pitch / complex},
                             entry_bytes(in) / real,
                             entry_bytes(out) / complex,
                             entries};

  static std::mutex mutex;
  static auto* const plans =
      new std::list<TransformPlan>;  // The last used comes first. CUDA may end before statics do.
  const std::lock_guard lock(mutex);
  if (const auto known = std::ranges::find(*plans, shape, &TransformPlan::shape); known != plans->end()) {
    plans->splice(plans->begin(), *plans, known);
  } else {
    if (plans->size() == most_plans) {
      check(cudaDeviceSynchronize(), "run a filter");  // The oldest plan may still be at work.
      plans->pop_back();
    }
    plans->emplace_front(shape);
  }
  check_cufft(TT_LATE(cufft, cufftExecR2C)(plans->front().handle, in.row<cufftReal>(0), out.row<cufftComplex>(0)),
              "run a Fourier transform");
}

void check_region_count(const Launch& launch, std::span<const ImageView> images, StreamHandle stream) {
  refuse_capture(stream, "components on so large an image");
  const ImageView& ranks = images[launch.pass.output];
  const float* const total = ranks.row<float>(ranks.desc.height - 1) + ranks.desc.width - 1;
  for (long long entry = 0; entry < launch.config.grid.z; ++entry) {
    float count = 0;
    check(cudaMemcpyAsync(&count, total + entry * ranks.strides.entry / sizeof(float), sizeof(count),
                          cudaMemcpyDeviceToHost, stream),
          "read the number of regions");
    check(cudaStreamSynchronize(stream), "run a filter");
    if (count > Components::most_regions) throw Error("{}", Components::too_many);
  }
}

}  // namespace tt::cuda
