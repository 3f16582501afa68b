#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/nlm.cuh"

namespace tt::cuda {
namespace {

using namespace nlm;

template <int Count, int Radius = 0>
bool add_nlm(LaunchList& list, const Pass& pass, const Nlm& filter) {
  if constexpr (Radius < Nlm::max_patch) {
    if (filter.patch > Radius) return add_nlm<Count, Radius + 1>(list, pass, filter);
  }
  return add_in_bands<NlmTile<Radius, Count>>(list, pass, filter);
}

}  // namespace

bool select_nlm(LaunchList& list, const Pass& pass) {
  const Nlm* const filter = pass.as<Nlm>();
  if (filter == nullptr) return false;
  return pass.first_lanes == Lanes::gray ? add_nlm<1>(list, pass, *filter) : add_nlm<4>(list, pass, *filter);
}

}  // namespace tt::cuda
