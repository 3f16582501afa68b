#pragma once

#include <array>
#include <memory>

#include "core/format_table.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// Where a small picture lies in the atlas.
struct Thumbnail {
  GLuint texture = 0;  ///< 0 if there is none.
  Size size;
  std::array<float, 4> corners{};  ///< Left, top, right and bottom, in fractions of the texture.
};

/// One texture for all thumbnails. It outlives them, so a frame of the UI can be drawn again later.
class ThumbnailAtlas {
 public:
  static constexpr int side = 64;
  static constexpr int cells_across = 16;
  static constexpr int cells = cells_across * cells_across;

  /// `picture` has four stored channels of `u8`, and at most `side` pixels a side.
  Thumbnail put(int cell, const Frame& picture);

 private:
  std::unique_ptr<GlTexture> texture_;
};

/// A picture for the atlas, from one in host memory that is at most a few times as large. Data outside 0..1 and labels
/// are shown on their own range.
Frame thumbnail_of(const Frame& frame);

}  // namespace tt
