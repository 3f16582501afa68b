#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/window_fold.cuh"

namespace tt::cuda {
namespace {

using namespace window_fold;

template <class Fold>
bool add_if(LaunchList& list, const Pass& pass) {
  if (pass.as<Fold>() == nullptr) return false;
  const int radius = pass.as<Fold>()->radius;
  if (radius <= max_tile_radius) {
    const SeparableTile<FoldLine<Fold>, 256> tile{{radius}};
    return add<PlainWriter<>, AnyWriter>(list, pass, tile,
                                         {grid_for(list, pass, tile.tile_width(), tile.tile_height()), {tile.threads}});
  }

  // Picked values fit their own type, and 16 bits are ample for a mean of 8.
  const ImageDesc desc = list.desc(pass.inputs[0]);
  const bool bytes = desc.format.sample == Sample::u8 && !pass.premultiply;
  const Sample between = !is_same<Fold, Box> ? desc.format.sample : bytes ? Sample::u16 : Sample::f32;
  const int segment = lesser(2 * radius / run_length * run_length, max_segment);
  const auto [rows, columns] = list.split_axes(pass, between);
  constexpr int threads = FoldSegments<Fold, false>::threads;
  add<PlainWriter<>>(list, rows.pass, FoldSegments<Fold, false>{radius, segment},
                     {{divide_up(desc.height, threads), divide_up(desc.width, segment)}, {threads}});
  return add(list, columns.pass, FoldSegments<Fold, true>{radius, segment},
             {grid_for(list, pass, threads, segment), {threads}});
}

}  // namespace

bool select_window_fold(LaunchList& list, const Pass& pass) {
  return add_if<Box>(list, pass) || add_if<Dilate>(list, pass) || add_if<Erode>(list, pass);
}

}  // namespace tt::cuda
