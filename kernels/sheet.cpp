#include "kernels/sheet.hpp"

#include <cmath>
#include <cstring>
#include <span>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

template <class T>
TileRange range_of(const ImageView& view) {
  const int channels = view.desc.format.channels;
  const int ranged = ranged_channels(view.desc);
  const int stride = view.desc.format.pixel_size() / static_cast<int>(sizeof(T));
  TileRange range;
  for (int channel = 0; channel < channels; ++channel) {
    const float first = to_float(view.row<T>(0)[channel]);
    for (int y = 0; y < view.desc.height; ++y) {
      for (int x = 0; x < view.desc.width; ++x) {
        const float value = to_float(view.row<T>(y)[x * stride + channel]);
        if (value != first) range.varies = 1;
        if (!std::isfinite(value)) {
          range.not_finite = 1;
        } else if (channel < ranged) {
          range.low = std::min(range.low, value);
          range.high = std::max(range.high, value);
        }
      }
    }
  }
  return range;
}

}  // namespace

SheetLayout SheetLayout::of(const ImageDesc& entry, long long entries, long long index, int max_side) {
  SheetLayout layout{entry, std::min(index, entries - 1) / max_tiles * max_tiles};
  layout.count = static_cast<int>(std::min<long long>(entries - layout.first, max_tiles));
  for (layout.step = divide_up(std::max(entry.width, entry.height), max_side);; ++layout.step) {
    const double square = std::sqrt(1.0 * layout.count * layout.tile_height() / layout.tile_width());
    layout.columns = std::clamp(static_cast<int>(std::ceil(square)), 1, layout.count);
    const ImageDesc desc = layout.pixels_desc();
    const long long pixels = 1LL * layout.count * layout.tile_width() * layout.tile_height();
    if (pixels <= max_pixels && std::max(desc.width, desc.height) <= max_side) return layout;
  }
}

Sheet::Sheet(const SheetLayout& layout)
    : layout(layout), pixels(Frame::allocate(layout.pixels_desc())), ranges(Frame::allocate(layout.ranges_desc())) {
  std::memset(pixels.view().data, 0, pixels.desc.byte_size());
  std::ranges::fill(std::span(ranges.view().row<TileRange>(0), ranges.desc.pixels()), TileRange{});
}

void Sheet::set_tile(int tile, const Frame& entry) {
  if (!entry.desc.same_size(layout.entry) || entry.desc.format != layout.entry.format)
    throw Error("a contact sheet cannot hold both {} and {}", name_of(layout.entry), name_of(entry.desc));
  const Frame stored = unpacked(entry);
  const Pixel corner = layout.corner(tile);
  unpack(stored.thinned(layout.step),
         pixels.view().part(corner.x, corner.y, layout.tile_width(), layout.tile_height()));

  auto* const all = ranges.view().row<TileRange>(0);
  const TileRange own = with_sample_type(stored.desc.format.sample,
                                         [&]<class T>(T) { return range_of<T>(stored.view().as(layout.entry)); });
  all[tile + 1] = own;
  all[0] = {std::min(all[0].low, own.low), std::max(all[0].high, own.high), std::max(all[0].not_finite, own.not_finite),
            std::max(all[0].varies, own.varies)};
}

}  // namespace tt
