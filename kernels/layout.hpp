// The memory layout of an image, as far as a generated kernel is specialised for it. Pointers and the values of the
// strides are run-time arguments.
#pragma once

#include <cstdint>

#include "core/pixels/number.hpp"
#include "core/pixels/view.hpp"

namespace tt {

/// The kind of GPU memory behind an image: a CUDA array has a `surface`, and linear memory has `data`.
enum class Backing : std::uint8_t { fastest, array, linear };

/// Whether an image goes in a CUDA array. `fastest` chooses one for 16-byte pixels: a thread writes its four pixels
/// with four stores, and in linear memory each store would fill only half of a sector.
constexpr bool is_array(Backing backing, Format format) {
  return backing == Backing::array || (backing == Backing::fastest && format.pixel_size() == 16);
}

struct Layout {
  enum class Kind : std::uint8_t {
    texture,      ///< One image in the stored layout, with a texture object. Precompiled kernels take only this.
    interleaved,  ///< HWC with no gaps between pixels.
    planar,       ///< CHW with no gaps between a row's samples.
    strided,      ///< Any strides.
  };
  Kind kind = Kind::texture;
  Backing backing = Backing::fastest;  ///< Applies to `Kind::texture`. The fields below apply to the other kinds.

  Number number = Number::u8;
  bool bgr = false;     ///< The first and third channels are swapped.
  bool padded = false;  ///< Three interleaved channels are padded with a fourth sample, which kernels may write.
  bool nested = false;  ///< The batch has two axes.
  int alignment = 16;   ///< The alignment in bytes of each run of four pixels or, if strided, of each sample.

  bool textured() const { return kind == Kind::texture; }
  bool operator==(const Layout&) const = default;

  /// The layout of an intermediate image with no texture object. Floats are planar, so that warps write whole sectors.
  static Layout for_scratch(Format format) {
    const bool planar = format.sample == Sample::f32 && format.channels > 1;
    return {.kind = planar ? Kind::planar : Kind::interleaved,
            .number = as_number(format.sample),
            .padded = !planar && format.channels == 3};
  }
};

/// A view of a batch of images at `data`, in the layout of `Layout::for_scratch`. Each image takes `strides.entry`
/// bytes, and rows are padded to a multiple of 16 bytes.
inline ImageView scratch_view(const ImageDesc& desc, unsigned char* data = nullptr) {
  const bool planar = Layout::for_scratch(desc.format).kind == Layout::Kind::planar;
  const long long pitch = ((planar ? 4LL * desc.width : desc.row_size()) + 15) / 16 * 16;
  const long long plane = pitch * desc.height;
  return {.desc = desc,
          .data = data,
          .pitch = pitch,
          .strides = {.channel = plane, .entry = planar ? plane * desc.format.channels : plane}};
}

}  // namespace tt
