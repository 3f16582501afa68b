#include "kernels/cuda/geometry/resample.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_resample(LaunchList& list, const Pass& pass) {
  if (pass.as<Resample>() == nullptr || list.target.any_size) return false;
  const auto set_up = resample::ResampleTile::set_up(*pass.as<Resample>(), job_of(list, pass));
  return set_up.suits && append(list, launch_of(list, pass, set_up));
}

}  // namespace tt::cuda
