#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/view.hpp"
#include "core/yuv.hpp"

namespace tt {

/// Names pixel values: equal ids mean equal pixels.
using ContentId = std::uint64_t;

/// An id that no other image of this process has.
ContentId new_content_id();

/// Where one channel's samples lie. Strides are in bytes, and may be negative.
struct Plane {
  unsigned char* first = nullptr;
  std::ptrdiff_t x_stride = 0;
  std::ptrdiff_t y_stride = 0;
};

/// Pixels in any layout. A plane for each channel covers packed RGB, BGR, planar, bottom-up and
/// transposed data alike. Copies share the pixels, which nobody changes once the frame has been handed on.
struct Frame {
  ImageDesc desc;
  std::array<Plane, 4> planes{};
  ContentId content = 0;
  std::shared_ptr<const void> owner;

  /// Only a CUDA back end can read such a frame. All work on it has finished.
  bool on_device = false;

  /// Set if the planes are Y', Cb and Cr, the last two of half the width and height. Codes fill a sample's high bits.
  std::optional<YuvMatrix> yuv;

  /// A frame in the stored layout, with no padding and undefined pixels. Throws if the size is over the limit,
  /// or `OutOfMemory`.
  static Frame allocate(const ImageDesc& desc);

  /// A frame over `view`, which is host memory that `owner` keeps alive.
  static Frame over(const ImageView& view, std::shared_ptr<const void> owner);

  /// The pixels as a view, if they lie in the stored layout.
  std::optional<ImageView> as_view() const;

  /// The same, for a frame known to be in the stored layout. Throws for any other.
  ImageView view() const;

  Frame flipped_x() const;
  Frame flipped_y() const;
  Frame transposed() const;

  /// Every `step`th pixel of every `step`th row.
  Frame thinned(int step) const;
};

/// Sets the fourth stored channel to 1, as an image of three must have it.
void fill_fourth_channel(const ImageView& view);

/// Copies a frame in host memory into the stored layout there.
void unpack(const Frame& frame, const ImageView& to);

/// `frame` itself if it has the stored layout, else a copy that has.
Frame unpacked(const Frame& frame);

/// The reverse of `unpack`: copies host memory into the planes of `to`.
void pack(const ImageView& from, const Frame& to);

}  // namespace tt
