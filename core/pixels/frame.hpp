#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/pixels/planes.hpp"
#include "core/pixels/view.hpp"

namespace tt {

/// Identifies an image's content: images with equal ids have equal pixels.
using ContentId = std::uint64_t;

/// An id that no other image of this process has.
ContentId new_content_id();

/// An image in any memory layout. Each channel has its own pointer and strides, which covers interleaved RGB, BGR,
/// planar, bottom-up and transposed data. Copies share the pixels, which must not change once the frame has been passed
/// on. The "stored layout" is the one that filters use: interleaved channels, with three padded to four.
struct Frame {
  ImageDesc desc;
  std::array<Plane, 4> planes{};
  ContentId content = 0;
  std::shared_ptr<const void> owner;

  /// The pixels are in device memory, so only a CUDA back end can read them. Any work that writes them has finished, or
  /// is ordered before that back end's work.
  bool on_device = false;

  std::optional<Number> number;  ///< The planes' element type, where it may differ from the sample type of `desc`.
  std::optional<YuvPlanes> yuv;

  /// The original pixels at full precision. Set if the source is float64, or has integers that f32 cannot represent
  /// exactly.
  std::shared_ptr<const Frame> exact;

  /// Allocates an uninitialised frame in the stored (interleaved) layout, with no row padding. Throws an `Error` if the
  /// size is over the limit, or `OutOfMemory`.
  static Frame allocate(const ImageDesc& desc);

  /// Allocates an uninitialised frame whose planes have the element type `number`. `desc` describes the frame after
  /// unpacking.
  static Frame allocate(const ImageDesc& desc, Number number);

  /// Wraps `view` in a frame without copying. The view is of host memory, which `owner` keeps alive.
  static Frame over(const ImageView& view, std::shared_ptr<const void> owner);

  /// Returns a view of the pixels, or nothing if they are not in the stored (interleaved) layout.
  std::optional<ImageView> as_view() const;

  /// Returns a view of the pixels. Throws if they are not in the stored (interleaved) layout.
  ImageView view() const;

  /// Whether unpacking has to convert values, from YUV or another element type, and not just copy them.
  bool converts() const { return yuv || number.value_or(Number::u8) > Number::f32; }
  Planes as_planes() const;

  /// Returns `count` rows, starting at row `top`. With 4:2:0 chroma subsampling, `top` must be even.
  Frame rows(int top, int count) const;

  /// Returns a sub-rectangle. The frame must not be YUV.
  Frame part(int x, int y, int width, int height) const;

  Frame flipped_x() const;
  Frame flipped_y() const;
  Frame transposed() const;

  /// Subsamples the frame, keeping every `step`th pixel of every `step`th row.
  Frame thinned(int step) const;
};

/// Sets the fourth stored channel to 1, as the padding of a three-channel image requires.
void fill_fourth_channel(const ImageView& view);

/// Copies a frame in host memory to `to`, also in host memory, converting it to the stored (interleaved) layout.
void unpack(const Frame& frame, const ImageView& to);

/// Returns `frame` itself if it is in the stored (interleaved) layout, and otherwise a copy in that layout.
Frame unpacked(const Frame& frame);

/// The reverse of `unpack`: copies host memory into the planes of `to`.
void pack(const ImageView& from, const Frame& to);

}  // namespace tt
