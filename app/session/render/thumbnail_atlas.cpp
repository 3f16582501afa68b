#include "app/session/render/thumbnail_atlas.hpp"

#include <span>

#include "kernels/filters/motion/flow_colors.hpp"
#include "kernels/sheet.hpp"
#include "media/metadata/icc.hpp"

namespace tt {
namespace {

constexpr Rgba nan_mark{1, 0, 1, 1};  // As in the panes.

/// With straight alpha.
std::vector<Rgba> pixels_of(const Frame& frame) {
  const Planes planes = frame.as_planes();
  const Lanes lanes = frame.desc.lanes();
  std::vector<Rgba> pixels(frame.desc.pixels());
  with_number_type(planes.number, [&]<class T>(T) {
    for (int i = 0; i < std::ssize(pixels); ++i) pixels[i] = planes.read<T>(i % planes.width, i / planes.width);
  });
  for (Rgba& c : pixels) {
    if (lanes <= Lanes::gray_alpha) c = {c.r, c.r, c.r, c.g};
    if (lanes == Lanes::pair) c.b = 0;
    if (!frame.desc.transparent()) c.a = 1;
    if (frame.desc.alpha == Alpha::premultiplied && c.a > 0) c = {c.r / c.a, c.g / c.a, c.b / c.a, c.a};
  }
  return pixels;
}

void to_screen_colours(std::span<Rgba> pixels, const ImageDesc& desc) {
  if (!desc.colour.is_data()) {
    if (needs_conversion(desc.colour, {})) ColourConverter(desc.colour, {}, true).convert(pixels);
    return;
  }
  TileRange range;
  for (const Rgba c : pixels) {
    for (const float value : {c.r, c.g, c.b}) {
      if (std::abs(value) < 1e9F) range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }
  if (range.low >= range.high) return;
  const bool usable = range.low >= 0 && range.high <= 1 && range.high > 0.125F;
  const float span = range.high - range.low;
  for (Rgba& c : pixels) {
    if (desc.holds_vectors()) {
      c = FlowColors{std::max(-range.low, range.high)}.of(c);
    } else if (!usable) {
      c = {(c.r - range.low) / span, (c.g - range.low) / span, (c.b - range.low) / span, c.a};
    }
  }
}

}  // namespace

Thumbnail ThumbnailAtlas::put(int cell, const Frame& picture) {
  constexpr int whole = side * cells_across;
  constexpr ImageDesc atlas{whole, whole};
  const GlTexture& texture = fit(texture_, atlas);
  const Pixel corner{cell % cells_across * side, cell / cells_across * side};
  const Size size = size_of(picture.desc);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
  glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  picture.view().data);
  check_gl("fill a thumbnail");
  // Half a texel is left out all round, so that no neighbour shows through.
  const auto place = [](int texel, float inset) { return (static_cast<float>(texel) + inset) / whole; };
  return {texture.name(),
          size,
          {place(corner.x, 0.5F), place(corner.y, 0.5F), place(corner.x + size.width, -0.5F),
           place(corner.y + size.height, -0.5F)}};
}

Frame thumbnail_of(const Frame& frame) {
  const ImageDesc& desc = frame.desc;
  std::vector<Rgba> pixels = pixels_of(frame);
  std::vector<char> holds_nan(pixels.size());
  std::ranges::transform(pixels, holds_nan.begin(), [](Rgba c) {
    return std::isnan(c.r) || std::isnan(c.g) || std::isnan(c.b) || std::isnan(c.a);
  });
  to_screen_colours(pixels, desc);
  const int step = divide_up(std::max(desc.width, desc.height), ThumbnailAtlas::side);
  Frame small = Frame::allocate({divide_up(desc.width, step), divide_up(desc.height, step)});
  for (int i = 0; i < small.desc.pixels(); ++i) {
    const Region block = Region{i % small.desc.width * step, i / small.desc.width * step, step, step}.inside(desc);
    Rgba sum{};
    bool marked = false;
    for (int k = 0; k < block.pixels(); ++k) {
      const int at = (block.y + k / block.width) * desc.width + block.x + k % block.width;
      const Rgba c = pixels[at];
      sum += mix(splat(0.5F), Rgba{saturated(c.r), saturated(c.g), saturated(c.b), 1}, saturated(c.a));
      marked = marked || holds_nan[at] != 0;
    }
    const Rgba shown = marked ? nan_mark : sum * (1.0F / static_cast<float>(block.pixels()));
    small.view().row<Texel<unsigned char, 4>>(0)[i] = encode<Texel<unsigned char, 4>>(shown, Lanes::rgb);
  }
  return small;
}

}  // namespace tt
