#include "kernels/cuda/rank/median_networks.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

using namespace median_networks;

template <int Radius>
bool add_median(LaunchList& list, const Pass& pass) {
  return list.desc(pass.inputs[0]).format.sample == Sample::f32
             ? add<MedianTile<float, Radius>>(list, pass, NoGather{})
             : add<MedianTile<unsigned, Radius>>(list, pass, NoGather{});
}

}  // namespace

bool select_median_networks(LaunchList& list, const Pass& pass) {
  const int radius = pass.as<Median>() != nullptr ? pass.as<Median>()->radius : 0;
  if (radius < 1 || radius > 3) return false;
  return radius == 1 ? add_median<1>(list, pass) : radius == 2 ? add_median<2>(list, pass) : add_median<3>(list, pass);
}

}  // namespace tt::cuda
