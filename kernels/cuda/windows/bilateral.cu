#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/bilateral.cuh"

namespace tt::cuda {

bool select_bilateral(LaunchList& list, const Pass& pass) {
  using namespace bilateral;
  const Bilateral* const filter = pass.as<Bilateral>();
  if (filter == nullptr) return false;
  const Lanes lanes = pass.first_lanes;
  const Job job = job_of(list, pass);
  const int count = lanes == Lanes::gray ? 1 : lanes == Lanes::pair || lanes == Lanes::rgb ? 3 : 4;
  Launch launch = count == 1   ? launch_of(list, pass, BilateralTile<1>::set_up(*filter, job))
                  : count == 3 ? launch_of(list, pass, BilateralTile<3>::set_up(*filter, job))
                               : launch_of(list, pass, BilateralTile<4>::set_up(*filter, job));
  if (launch.is_generated())
    launch.kernel = "bilateral::BilateralTile<" + std::to_string(count) + ", " + std::to_string(filter->radius) + '>';
  return append(list, launch, true);
}

}  // namespace tt::cuda
