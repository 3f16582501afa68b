#include "kernels/cuda/blur/reduce_enlarge.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_reduce_enlarge(LaunchList& list, const Pass& pass) {
  using namespace reduce_enlarge;
  if (const Enlarge* const filter = pass.as<Enlarge>())
    return add(list, pass, EnlargeQuads{{}, *filter}, config_of<EnlargeQuads>(list.desc(pass.output)));
  const Reduce* const filter = pass.as<Reduce>();
  if (filter == nullptr) return false;
  // Fewer rows read more twice, but make more blocks. Another gather always follows, so there are no steps.
  const int rows = filter->factor < 8 ? 8 : filter->factor < 32 ? 4 : 2;
  return add<PlainWriter<>>(
      list, pass, ReduceTile{*filter, rows},
      {grid_for(list, pass, results_across(*filter), rows), {columns}, rows * (columns + 1) * int{sizeof(Rgba)}});
}

}  // namespace tt::cuda
