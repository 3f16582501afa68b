#pragma once

#include <list>

#include "app/session/render/shader.hpp"
#include "core/pixels/colour.hpp"

namespace tt {

/// Sets up the conversion of an image to sRGB in shaders/picture.frag: a matrix for linear light, and a lookup table
/// for everything else.
class DisplayColours {
 public:
  /// Sets the shader's conversion for `colour`. Returns whether the shader has a matrix to apply.
  bool set(const Shader& shader, Colour colour);

 private:
  struct Table {
    Colour colour;
    Handle<GLuint, delete_texture> texture;
  };
  std::list<Table> tables_;  ///< A cache of the last few lookup tables, the newest first.
};

}  // namespace tt
