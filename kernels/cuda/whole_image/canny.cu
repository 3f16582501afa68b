#include "kernels/cuda/select.cuh"
#include "kernels/cuda/whole_image/canny.cuh"

namespace tt::cuda {

bool select_thin_edges(LaunchList& list, const Pass& pass) {
  using namespace canny;
  const ThinEdges* const filter = pass.as<ThinEdges>();
  if (filter == nullptr) return false;
  const LaunchConfig config{grid_for(list, pass, tile_width, tile_height), {32, warps}};
  using Marks = PlainWriter<Bytes<1>>;
  return filter->lanes <= Lanes::gray_alpha ? add<Marks>(list, pass, MarkEdges<true>{*filter}, config)
                                            : add<Marks>(list, pass, MarkEdges<false>{*filter}, config);
}

bool select_follow_edges(LaunchList& list, const Pass& pass) {
  using namespace canny;
  if (pass.as<FollowEdges>() == nullptr) return false;
  const int marks = pass.inputs[0];
  const Pass forest = pass.writing(list.add_scratch(list.desc(marks).with_sample(Sample::f32)));  // An int a pixel.
  const LaunchConfig config{grid_for(list, pass, 16 * scan_across, scan_down), {scan_across, scan_down}};
  add<PlainWriter<>>(list, forest, Plant{}, config);
  add<PlainWriter<>>(list, forest, Link{}, {config.grid, {scan_across, 2 * scan_down}});
  add<PlainWriter<>>(list, forest, Settle{}, config);
  if (list.needs_generated_kernel(pass) || !PlainWriter<Bytes<1>>::suits(list, pass))
    return select_pointwise(list, steps_of(pass, marks));
  return append(list, precompiled_launch<AnyReader, PlainWriter<>>(pass, CopyMarks{}, config));
}

}  // namespace tt::cuda
