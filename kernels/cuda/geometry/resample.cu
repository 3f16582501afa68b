#include "kernels/cuda/geometry/resample.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

using namespace resample;

/// How many pixels hold the windows of four neighbouring results. Rounding may add one.
int quad_span(Resample::Axis axis) { return static_cast<int>(3 * axis.step() + 2 * axis.reach()) + 2; }

Tiling tiling_for(const Resample& filter) {
  constexpr int most_quads = 64;
  const int span = quad_span(filter.across);
  const int columns = span <= 32 ? 128 : 256;
  const float spare_quads = (columns - span - 1) / (4 * filter.across.step());
  const int turns = clamped(static_cast<int>(8 / filter.down.step()), 1, 4);
  return {{filter.across, 1 + static_cast<int>(clamped(spare_quads, 0.0F, most_quads - 1.0F)), span},
          {filter.down, 2 * turns, quad_span(filter.down)},
          columns};
}

}  // namespace

bool select_resample(LaunchList& list, const Pass& pass) {
  if (pass.as<Resample>() == nullptr) return false;
  const Tiling tiling = tiling_for(*pass.as<Resample>());
  if (tiling.across.span > tiling.columns || tiling.shared_bytes() > max_shared_bytes) return false;
  return add(
      list, pass, ResampleTile{tiling},
      {grid_for(list, pass, 4 * tiling.across.quads, 4 * tiling.down.quads), {tiling.columns}, tiling.shared_bytes()});
}

}  // namespace tt::cuda
