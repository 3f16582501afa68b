#include "kernels/cuda/pixelwise/reference.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

template <class Gather>
void add_reference(LaunchList& list, const Pass& pass, const Gather& gather) {
  using Algorithm = Reference<Gather>;
  constexpr Extent block{Algorithm::block_width, Algorithm::block_height};
  add_in_bands(list, pass, Algorithm{gather}, {grid_for(list, pass, block.x, block.y), block});
}

}  // namespace

bool select_reference(LaunchList& list, const Pass& pass) {
  with_gather(pass.operation, GatherTypes{}, [&]<class Gather>(const Gather& gather) {
    if constexpr (Separable<Gather>) {
      for (const auto& [half, vertical] : list.split_axes(pass))
        add_reference(list, half, AlongAxis<decltype(axis_of(gather, vertical))>{axis_of(gather, vertical), vertical});
    } else {
      add_reference(list, pass, gather);
    }
  });
  return true;
}

}  // namespace tt::cuda
