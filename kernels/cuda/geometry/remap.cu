#include "kernels/cuda/geometry/remap.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_remap(LaunchList& list, const Pass& pass) {
  const auto is_plane = [&](int i) { return list.desc(pass.inputs[i]).format == Format{Sample::f32, 1}; };
  if (pass.as<Remap>() == nullptr || !reads_rgba8(list, pass) || !is_plane(1) || !is_plane(2)) return false;
  const remap::RemapQuads algorithm{list.layout(pass.inputs[1]).textured() && list.layout(pass.inputs[2]).textured()};
  return add<PlainWriter<Bytes<4>>, AnyWriter>(list, pass, algorithm,
                                               {grid_for(list, pass, 16, 8 * remap::warps), {algorithm.threads}});
}

}  // namespace tt::cuda
