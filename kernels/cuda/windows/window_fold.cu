#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/window_fold.cuh"

namespace tt::cuda {
namespace {

using namespace window_fold;

template <class Fold>
bool add_if(LaunchList& list, const Pass& pass) {
  if (pass.as<Fold>() == nullptr) return false;
  const Fold& fold = *pass.as<Fold>();
  if (fold.radius >= min_segment_radius && fold.radius <= max_tile_radius && list.target.generates)
    return append(list, generated_launch(pass, FoldTile<Fold>::set_up(fold, job_of(list, pass))));
  if (fold.radius <= max_tile_radius)
    return add<SeparableTile<FoldLine<Fold>, 256>, PlainWriter<>, AnyWriter>(list, pass, fold);
  // Picked values fit their own type, and 16 bits are ample for a mean of 8.
  const ImageDesc desc = list.desc(pass.inputs[0]);
  const bool bytes = desc.format.sample == Sample::u8 && !pass.premultiply && !is_exact_box(pass);
  const Sample between = !is_same<Fold, Box> ? desc.format.sample : bytes ? Sample::u16 : Sample::f32;
  const auto [rows, columns] = list.split_axes(pass, between);
  add<FoldSegments<Fold, false>, PlainWriter<>>(list, rows.pass, fold);
  return add<FoldSegments<Fold, true>>(list, columns.pass, fold);
}

}  // namespace

bool select_window_fold(LaunchList& list, const Pass& pass) {
  return add_if<Box>(list, pass) || add_if<Dilate>(list, pass) || add_if<Erode>(list, pass);
}

}  // namespace tt::cuda
