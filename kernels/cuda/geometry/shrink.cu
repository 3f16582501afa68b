#include <algorithm>

#include "kernels/cuda/geometry/shrink.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_shrink(LaunchList& list, const Pass& pass) {
  constexpr int most_taps = 16;
  const Resample* const filter = pass.as<Resample>();
  if (filter == nullptr || !list.target.generates || pass.border != Border::clamp) return false;
  const auto [across, down] = std::pair(filter->across, filter->down);
  const auto taps_of = [](Resample::Axis axis) { return static_cast<int>(std::ceil(2 * axis.reach())); };
  if (across.step() < 1 || taps_of(across) > most_taps || taps_of(down) > most_taps) return false;

  // The first window starts up to 3 columns into the warp's 128, and rounding may move the last by one.
  const int most_columns = std::min(1 + static_cast<int>((123 - taps_of(across)) / across.step()), 64);
  const int parts = divide_up(across.to, most_columns);
  // Working out the weights costs as much as two rows, so a warp takes as many as leave the GPU enough warps.
  const double warp_rows = 1.0 * parts * down.to * list.entries;
  const int rows = std::clamp(static_cast<int>(warp_rows / (64.0 * list.target.multiprocessors)), 4, 32);
  const int blocks_down = divide_up(down.to, ShrinkGeometry::warps * rows);
  const ShrinkGeometry geometry{across, down, divide_up(across.to, parts),
                                divide_up(down.to, ShrinkGeometry::warps * blocks_down)};
  Launch launch = generated_launch(
      pass, geometry, {{divide_up(across.to, geometry.columns), blocks_down}, {32, ShrinkGeometry::warps}});
  launch.kernel = "Shrink<" + std::to_string(static_cast<int>(across.method)) + ", " + std::to_string(taps_of(across)) +
                  ", " + std::to_string(taps_of(down)) + (across.from % 4 == 0 ? ", true>" : ", false>");
  return append(list, launch);
}

}  // namespace tt::cuda
