#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/bilateral.cuh"

namespace tt::cuda {

bool select_bilateral(LaunchList& list, const Pass& pass) {
  using namespace bilateral;
  const Bilateral* const filter = pass.as<Bilateral>();
  if (filter == nullptr) return false;
  const Lanes lanes = pass.first_lanes;
  const int padded = side + 2 * filter->radius;
  const LaunchConfig config{grid_for(list, pass, side, side),
                            {BilateralTile<1>::threads},
                            (padded + 1) * padded * (lanes == Lanes::gray ? 4 : 16)};
  const int count = lanes == Lanes::gray ? 1 : lanes == Lanes::pair || lanes == Lanes::rgb ? 3 : 4;
  Launch launch = count == 1   ? launch_of(list, pass, BilateralTile<1>{*filter}, config)
                  : count == 3 ? launch_of(list, pass, BilateralTile<3>{*filter}, config)
                               : launch_of(list, pass, BilateralTile<4>{*filter}, config);
  if (launch.is_generated())
    launch.kernel = "bilateral::BilateralTile<" + std::to_string(count) + ", " + std::to_string(filter->radius) + '>';
  return append(list, launch, true);
}

}  // namespace tt::cuda
