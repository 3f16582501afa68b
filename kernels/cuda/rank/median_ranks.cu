#include "kernels/cuda/rank/median_ranks.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_median_ranks(LaunchList& list, const Pass& pass) {
  using namespace median_ranks;
  const Median* const filter = pass.as<Median>();
  if (filter == nullptr || filter->radius < min_radius) return false;
  const int results = side - 2 * filter->radius;
  return add_in_bands(list, pass, MedianByRanks{filter->radius, list.desc(pass.inputs[0]).format.sample},
                      {grid_for(list, pass, results, results), {threads}});
}

}  // namespace tt::cuda
