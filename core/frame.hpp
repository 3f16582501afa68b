#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/planes.hpp"
#include "core/view.hpp"

namespace tt {

/// Names pixel values: equal ids mean equal pixels.
using ContentId = std::uint64_t;

/// An id that no other image of this process has.
ContentId new_content_id();

/// Pixels in any layout. A plane for each channel covers packed RGB, BGR, planar, bottom-up and
/// transposed data alike. Copies share the pixels, which nobody changes once the frame has been handed on.
struct Frame {
  ImageDesc desc;
  std::array<Plane, 4> planes{};
  ContentId content = 0;
  std::shared_ptr<const void> owner;

  /// Only a CUDA back end can read such a frame. Work on it has finished, or is ahead of that back end's own.
  bool on_device = false;

  std::optional<Number> number;  ///< What the planes hold, if that may not be the sample type of `desc`.
  std::optional<YuvPlanes> yuv;

  /// The same pixels as their source holds them, where that is float64, or integers of which f32 changes some.
  std::shared_ptr<const Frame> exact;

  /// A frame in the stored layout, with no padding and undefined pixels. Throws if the size is over the limit,
  /// or `OutOfMemory`.
  static Frame allocate(const ImageDesc& desc);

  /// The same with planes of any type of number, which `desc` is to hold once it is unpacked.
  static Frame allocate(const ImageDesc& desc, Number number);

  /// A frame over `view`, which is host memory that `owner` keeps alive.
  static Frame over(const ImageView& view, std::shared_ptr<const void> owner);

  /// The pixels as a view, if they lie in the stored layout.
  std::optional<ImageView> as_view() const;

  /// The same, for a frame known to be in the stored layout. Throws for any other.
  ImageView view() const;

  /// Whether its values have to be worked out, and not just moved.
  bool converts() const { return yuv || number.value_or(Number::u8) > Number::f32; }
  Planes as_planes() const;

  /// `count` rows from `top`, which in 4:2:0 is even.
  Frame rows(int top, int count) const;

  /// A rectangle of a frame that is not YUV.
  Frame part(int x, int y, int width, int height) const;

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
