#pragma once

#include <list>

#include "app/session/render/shader.hpp"
#include "core/colour.hpp"

namespace tt {

/// Tells shaders/picture.frag how to bring an image to sRGB: linear light by a matrix, and all else by a table.
class DisplayColours {
 public:
  /// Returns whether the shader has a matrix to apply.
  bool set(const Shader& shader, Colour colour);

 private:
  struct Table {
    Colour colour;
    Handle<GLuint, delete_texture> texture;
  };
  std::list<Table> tables_;  ///< The last few, the newest first.
};

}  // namespace tt
