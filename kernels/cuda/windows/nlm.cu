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
  const auto bytes_for = [&](int warps) {
    return (32 + 2 * filter.search) * (rows * warps + 2 * (Radius + filter.search)) * int{sizeof(Scaled<Count>)};
  };
  int warps = max_warps;
  while (bytes_for(warps) > max_shared_bytes) --warps;
  return add_in_bands(list, pass, NlmTile<Radius, Count>{filter},
                      {grid_for(list, pass, 32 - 2 * Radius, rows * warps), {32, warps}, bytes_for(warps)});
}

}  // namespace

bool select_nlm(LaunchList& list, const Pass& pass) {
  const Nlm* const filter = pass.as<Nlm>();
  if (filter == nullptr) return false;
  return pass.first_lanes == Lanes::gray ? add_nlm<1>(list, pass, *filter) : add_nlm<4>(list, pass, *filter);
}

}  // namespace tt::cuda
