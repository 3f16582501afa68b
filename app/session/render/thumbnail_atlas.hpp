#pragma once

#include <array>
#include <memory>

#include "core/pixels/format_table.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// The location of a thumbnail in the texture atlas.
struct Thumbnail {
  GLuint texture = 0;  ///< The atlas texture, or 0 if there is no thumbnail.
  Size size;
  std::array<float, 4> corners{};  ///< The texture coordinates of the left, top, right and bottom edges.
};

/// A texture atlas for all thumbnails. The texture outlives them, so a UI frame can be drawn again later.
class ThumbnailAtlas {
 public:
  static constexpr int side = 64;
  static constexpr int cells_across = 16;
  static constexpr int cells = cells_across * cells_across;

  /// Uploads a thumbnail to a cell. `picture` must have four stored `u8` channels and at most `side` pixels per side.
  Thumbnail put(int cell, const Frame& picture);

 private:
  std::unique_ptr<GlTexture> texture_;
};

/// Makes a thumbnail for the atlas from a host frame that is at most a few times as large. Labels and data outside 0..1
/// are normalised to their own range.
Frame thumbnail_of(const Frame& frame);

}  // namespace tt
