// Contact sheets: the images of a batch tiled side by side in one image, with the value range of each.
#pragma once

#include "core/cuda/device.hpp"
#include "core/pixels/array_layout.hpp"
#include "core/pixels/region.hpp"

namespace tt {

/// The positions of the tiles in a contact sheet. Tiles are adjacent; any gaps are added when the sheet is drawn.
struct SheetLayout {
  static constexpr int max_tiles = 4096;
  static constexpr long long max_pixels = 1 << 24;
  static constexpr int ranges_width = 128;

  ImageDesc entry;      ///< Describes one image of the batch.
  long long first = 0;  ///< The batch index of the first tile.
  int count = 0;
  int step = 1;  ///< The subsampling factor: a tile has every `step`th pixel of its image.
  int columns = 1;

  /// Lays out the page (at most `max_tiles` tiles) that contains batch item `index`. Neither side of the sheet exceeds
  /// `max_side` pixels.
  static SheetLayout of(const ImageDesc& entry, long long entries, long long index, int max_side);

  TT_HD int tile_width() const { return divide_up(entry.width, step); }
  TT_HD int tile_height() const { return divide_up(entry.height, step); }
  TT_HD Pixel corner(int tile) const { return {tile % columns * tile_width(), tile / columns * tile_height()}; }

  ImageDesc pixels_desc() const {
    return entry.with_size(columns * tile_width(), divide_up(count, columns) * tile_height());
  }

  /// Describes the image whose texels are `TileRange`s, in row order: first the whole sheet's, then each tile's.
  ImageDesc ranges_desc() const {
    return {ranges_width, count / ranges_width + 1, {Sample::f32, 4}, Alpha::none, plain_data};
  }

  bool operator==(const SheetLayout&) const = default;
};

/// The value range of all of an image's pixels, including those that its subsampled tile skips. Alpha and a fourth
/// channel are excluded from the range.
struct TileRange {
  float low = INFINITY;  ///< `low` and `high` cover finite values only.
  float high = -INFINITY;
  float not_finite = 0;  ///< 1 if the image contains NaN or infinity.
  float varies = 0;      ///< 0 if all the image's pixels are equal, and otherwise 1.
};

/// How many of an image's channels count for its range.
TT_HD int ranged_channels(const ImageDesc& desc) {
  return desc.format.channels == 2 && desc.alpha != Alpha::none ? 1 : lesser<int>(desc.format.channels, 3);
}

/// A contact sheet in host memory.
struct Sheet {
  explicit Sheet(const SheetLayout& layout);

  /// Fills one tile from `entry`, which is in host memory with any strides. Throws an `Error` unless `entry` has the
  /// size and format that `layout` expects.
  void set_tile(int tile, const Frame& entry);

  SheetLayout layout;
  Frame pixels;
  Frame ranges;
};

namespace cuda {

/// Builds contact sheets from arrays in device memory.
class SheetBuilder {
 public:
  /// Queues the work on `stream`, which must be the same in every call. `entry` is the batch's first image, and must
  /// stay valid until the work has finished.
  void build(const SheetLayout& layout, const Frame& entry, const std::vector<ArrayAxis>& batch,
             const ImageView& pixels, const ImageView& ranges, StreamHandle stream);

 private:
  std::shared_ptr<void> partial_ranges_;
};

}  // namespace cuda
}  // namespace tt
