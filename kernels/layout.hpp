// Where an image's samples lie, as far as a generated kernel is specialised to that. Pointers and the strides
// themselves are arguments.
#pragma once

#include <cstdint>

#include "core/number.hpp"
#include "core/view.hpp"

namespace tt {

/// The kind of a GPU's memory: an array has a `surface`, and linear memory has `data`.
enum class Backing : std::uint8_t { fastest, array, linear };

/// A thread's quad of four floats a pixel is four stores. In linear memory each would fill only half of a sector.
constexpr bool is_array(Backing backing, Format format) {
  return backing == Backing::array || (backing == Backing::fastest && format.pixel_size() == 16);
}

struct Layout {
  enum class Kind : std::uint8_t {
    texture,      ///< One image in the stored layout, with a texture object. Precompiled kernels take no other.
    interleaved,  ///< HWC with no gaps between pixels.
    planar,       ///< CHW with no gaps between a row's samples.
    strided,      ///< Any strides.
  };
  Kind kind = Kind::texture;
  Backing backing = Backing::fastest;  ///< Of a texture. The rest is for the other kinds.

  Number number = Number::u8;
  bool bgr = false;     ///< The first and third channels have changed places.
  bool padded = false;  ///< Three interleaved channels have a fourth sample, which is ours to write.
  bool nested = false;  ///< The batch has two axes.
  int alignment = 16;   ///< In bytes: of every run of four pixels or, if it is strided, of every sample.

  bool textured() const { return kind == Kind::texture; }
  bool operator==(const Layout&) const = default;

  /// For an intermediate image with no texture object. Floats are planar, so that warps write whole sectors.
  static Layout for_scratch(Format format) {
    const bool planar = format.sample == Sample::f32 && format.channels > 1;
    return {.kind = planar ? Kind::planar : Kind::interleaved,
            .number = as_number(format.sample),
            .padded = !planar && format.channels == 3};
  }
};

/// A batch of such images from `data` on. Each takes `strides.entry` bytes, and its rows are padded to 16.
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
