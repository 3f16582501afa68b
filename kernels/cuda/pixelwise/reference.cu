#include "kernels/cuda/pixelwise/reference.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_reference(LaunchList& list, const Pass& pass) {
  with_gather(pass.operation, GatherTypes{}, [&]<class Gather>(const Gather& gather) {
    if constexpr (Separable<Gather>) {
      using Axis = decltype(axis_of(gather, false));
      for (const auto& [half, vertical] : list.split_axes(pass))
        add_in_bands<Reference<AlongAxis<Axis>>>(list, half, gather, vertical);
    } else {
      add_in_bands<Reference<Gather>>(list, pass, gather);
    }
  });
  return true;
}

}  // namespace tt::cuda
