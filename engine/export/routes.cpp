#include "engine/export/routes.hpp"

#include <algorithm>

#include "engine/runtime/batch_plan.hpp"

namespace tt {
namespace {

/// For packed rows of the image's own width or, with `any_size`, of any.
Layout packed_layout(const ImageDesc& desc, Number number, bool planar, bool any_size) {
  const bool in_planes = planar && desc.format.channels > 1;
  const int column = size_of(number) * (in_planes ? 1 : desc.format.channels);
  const int offsets = (any_size ? column : column * desc.width) | 4 * column | 16;
  return {.kind = in_planes ? Layout::Kind::planar : Layout::Kind::interleaved,
          .number = number,
          .alignment = offsets & -offsets};
}

}  // namespace

Routes::Routes(const Stack& stack, std::span<const ExportedImage> images, int count) : count(count) {
  for (const ExportedImage& image : images) inputs.push_back({image.name, image.desc});
  const Graph whole = make_graph(stack, inputs);
  ImageDesc result = whole.result;
  const ImageDesc source = images[0].desc;
  if (images.size() == 1 && images[0].planar && source.alpha == Alpha::none &&
      result.format.channels == source.format.channels && first_to_mix_channels(whole) == nullptr) {
    planes = source.format.channels;
    inputs[0].desc = source.with_channels(1);
    result = result.with_channels(1);
  }
  for (const bool any_size : {true, false}) {
    for (std::size_t i = 0; i < inputs.size(); ++i)
      inputs[i].layout = packed_layout(inputs[i].desc, images[i].number, images[i].planar, any_size);
    const Layout layout = packed_layout(result, as_number(result.format.sample), images[0].planar, any_size);
    Target target = hopper_target;
    target.generates = target.exported = true;
    target.any_size = any_size;
    target.reads_in_a_band = INFINITY;
    // The exported file cuts a larger batch into launches for itself.
    const int entries = static_cast<int>(std::min(1LL * count * planes, 1024LL));
    (any_size ? general : tuned) = lower(make_graph(stack, inputs, {.layout = layout, .entries = entries}), target);
  }
}

bool Routes::are_alike(const Program& a, const Program& b) {
  return std::ranges::equal(a.launches, b.launches, [](const Launch& one, const Launch& other) {
    return one.generated.source == other.generated.source && one.generated.operands == other.generated.operands;
  });
}

}  // namespace tt
