#include "kernels/cuda/rank/pick_bytes.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

/// Picked bytes lose nothing in an RGBA8 image, so a precompiled kernel leaves steps to a launch of their own.
template <class Filter, int Radius, int Rows>
bool add_if(LaunchList& list, const Pass& pass) {
  if (pass.as<Filter>() == nullptr || pass.as<Filter>()->radius != Radius) return false;
  using Plain = PlainWriter<Bytes<4>>;
  const bool alone = list.needs_generated_kernel(pass) || Plain::suits(list, pass);
  const ImageDesc bytes = list.desc(pass.inputs[0]);
  const int picked =
      alone ? pass.output
            : list.add_scratch(pass.first_lanes == bytes.lanes() ? bytes : bytes.with_channels(4, Alpha::straight),
                               pass.output, pass.output);
  add<pick_bytes::PickBytes<Filter, Radius, Rows>, Plain>(list, alone ? pass : pass.writing(picked), NoGather{});
  return alone || select_pointwise(list, steps_of(pass, picked));
}

}  // namespace

bool select_pick_bytes(LaunchList& list, const Pass& pass) {
  return has_rgba8_quads(list.images[pass.inputs[0]]) &&
         (add_if<Median, 1, 2>(list, pass) || add_if<Dilate, 1, 2>(list, pass) || add_if<Dilate, 2, 4>(list, pass) ||
          add_if<Erode, 1, 2>(list, pass) || add_if<Erode, 2, 4>(list, pass));
}

}  // namespace tt::cuda
