#include "kernels/cuda/blur/reduce_enlarge.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_reduce_enlarge(LaunchList& list, const Pass& pass) {
  using namespace reduce_enlarge;
  if (const Enlarge* const filter = pass.as<Enlarge>()) return add<EnlargeQuads>(list, pass, *filter);
  // Another gather always follows, so there are no steps.
  return pass.as<Reduce>() != nullptr && add<ReduceTile, PlainWriter<>>(list, pass, *pass.as<Reduce>());
}

}  // namespace tt::cuda
