// Contact sheets: the pictures of a batch side by side in one image, with the range of each.
#pragma once

#include "core/array_layout.hpp"
#include "core/cuda/device.hpp"
#include "core/region.hpp"

namespace tt {

/// Where the tiles lie in a sheet's image. They touch; gaps are a matter of drawing.
struct SheetLayout {
  static constexpr int max_tiles = 4096;
  static constexpr long long max_pixels = 1 << 24;
  static constexpr int ranges_width = 128;

  ImageDesc entry;      ///< One picture of the batch.
  long long first = 0;  ///< The batch index of the first tile.
  int count = 0;
  int step = 1;  ///< A tile has every `step`th pixel of its picture.
  int columns = 1;

  /// For the page of at most `max_tiles` that holds entry `index`, in an image of at most `max_side` a side.
  static SheetLayout of(const ImageDesc& entry, long long entries, long long index, int max_side);

  TT_HD int tile_width() const { return divide_up(entry.width, step); }
  TT_HD int tile_height() const { return divide_up(entry.height, step); }
  TT_HD Pixel corner(int tile) const { return {tile % columns * tile_width(), tile / columns * tile_height()}; }

  ImageDesc pixels_desc() const {
    return entry.with_size(columns * tile_width(), divide_up(count, columns) * tile_height());
  }

  /// Its texels are `TileRange`s in rows: the whole sheet's, and then each tile's.
  ImageDesc ranges_desc() const {
    return {ranges_width, count / ranges_width + 1, {Sample::f32, 4}, Alpha::none, plain_data};
  }

  bool operator==(const SheetLayout&) const = default;
};

/// Of all of a picture's pixels, also those that its tile leaves out. Alpha and a fourth channel have no part in the
/// range.
struct TileRange {
  float low = INFINITY;  ///< These two are of the finite values.
  float high = -INFINITY;
  float not_finite = 0;  ///< 1 if it holds NaN or infinity.
  float varies = 0;      ///< 1 unless all its pixels are the same.
};

/// How many of an image's channels count for its range.
TT_HD int ranged_channels(const ImageDesc& desc) {
  return desc.format.channels == 2 && desc.alpha != Alpha::none ? 1 : lesser<int>(desc.format.channels, 3);
}

/// A sheet in host memory.
struct Sheet {
  explicit Sheet(const SheetLayout& layout);

  /// `entry` is in host memory, in any layout. Throws an `Error` unless it has the layout's size and format.
  void set_tile(int tile, const Frame& entry);

  SheetLayout layout;
  Frame pixels;
  Frame ranges;
};

namespace cuda {

/// Makes sheets of arrays in device memory.
class SheetBuilder {
 public:
  /// Queues the work on `stream`, always the same one. `entry` is the batch's first picture, which must outlast it.
  void build(const SheetLayout& layout, const Frame& entry, const std::vector<ArrayAxis>& batch,
             const ImageView& pixels, const ImageView& ranges, StreamHandle stream);

 private:
  std::shared_ptr<void> partial_ranges_;
};

}  // namespace cuda
}  // namespace tt
