#include "kernels/cuda/select.cuh"
#include "kernels/cuda/whole_image/canny.cuh"

namespace tt::cuda {

bool select_thin_edges(LaunchList& list, const Pass& pass) {
  using namespace canny;
  const ThinEdges* const filter = pass.as<ThinEdges>();
  if (filter == nullptr) return false;
  using Marks = PlainWriter<Bytes<1>>;
  return filter->lanes <= Lanes::gray_alpha ? add<MarkEdges<true>, Marks>(list, pass, *filter)
                                            : add<MarkEdges<false>, Marks>(list, pass, *filter);
}

bool select_follow_edges(LaunchList& list, const Pass& pass) {
  using namespace canny;
  if (pass.as<FollowEdges>() == nullptr) return false;
  const int marks = pass.inputs[0];
  const Pass forest =
      pass.writing(list.add_scratch(list.desc(marks).with_sample(Sample::f32), marks, marks));  // An int a pixel.
  add<Plant, PlainWriter<>>(list, forest, NoGather{});
  add<Link, PlainWriter<>>(list, forest, NoGather{});
  add<Settle, PlainWriter<>>(list, forest, NoGather{});
  if (list.needs_generated_kernel(pass) || !PlainWriter<Bytes<1>>::suits(list, pass))
    return select_pointwise(list, steps_of(pass, marks));
  return append(list,
                precompiled_launch<AnyReader, PlainWriter<>>(pass, CopyMarks::set_up(NoGather{}, job_of(list, pass))));
}

}  // namespace tt::cuda
