#include "kernels/cuda/geometry/remap.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_remap(LaunchList& list, const Pass& pass) {
  const auto is_plane = [&](int i) { return list.desc(pass.inputs[i]).format == Format{Sample::f32, 1}; };
  if (pass.as<Remap>() == nullptr || !reads_rgba8(list, pass) || !is_plane(1) || !is_plane(2)) return false;
  return add<remap::RemapQuads, PlainWriter<Bytes<4>>, AnyWriter>(list, pass, NoGather{});
}

}  // namespace tt::cuda
