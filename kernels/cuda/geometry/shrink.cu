#include "kernels/cuda/geometry/shrink.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_shrink(LaunchList& list, const Pass& pass) {
  const Resample* const filter = pass.as<Resample>();
  if (filter == nullptr || !list.target.generates || list.target.any_size || pass.border != Border::clamp) return false;
  const SetUp<ShrinkGeometry> set_up = ShrinkGeometry::set_up(*filter, job_of(list, pass));
  if (!set_up.suits) return false;
  Launch launch = generated_launch(pass, set_up);
  launch.kernel = "Shrink<" + std::to_string(static_cast<int>(filter->across.method)) + ", " +
                  std::to_string(ShrinkGeometry::taps_of(filter->across)) + ", " +
                  std::to_string(ShrinkGeometry::taps_of(filter->down)) +
                  (filter->across.from % 4 == 0 ? ", true>" : ", false>");
  return append(list, launch);
}

}  // namespace tt::cuda
