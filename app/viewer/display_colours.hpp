#pragma once

#include <list>

#include "app/viewer/shader.hpp"
#include "core/colour.hpp"

namespace tt {

/// Tells shaders/picture.frag how to bring an image to sRGB: linear light by a matrix, and all else by a table.
class DisplayColours {
 public:
  void set(const Shader& shader, Colour colour);

 private:
  struct Table {
    Colour colour;
    Handle<GLuint, delete_texture> texture;
  };
  std::list<Table> tables_;  ///< The last few, the newest first.
};

}  // namespace tt
