#include "kernels/cuda/rank/median_ranks.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_median_ranks(LaunchList& list, const Pass& pass) {
  using namespace median_ranks;
  const Median* const filter = pass.as<Median>();
  return filter != nullptr && filter->radius >= min_radius && add_in_bands<MedianByRanks>(list, pass, *filter);
}

}  // namespace tt::cuda
