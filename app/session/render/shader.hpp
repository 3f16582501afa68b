#pragma once

#include <initializer_list>
#include <map>
#include <string_view>

#include "interop/gl_image.hpp"

namespace tt {

inline void delete_program(GLuint name) { glDeleteProgram(name); }
inline void delete_vertex_array(GLuint name) { glDeleteVertexArrays(1, &name); }

/// A built-in fragment shader that, unless it has a vertex shader of its own, is run over the whole of its targets.
class Shader {
 public:
  explicit Shader(std::string_view path, std::string_view vertex_path = "shaders/cover.vert");

  /// Makes the shader current, with its outputs going to `targets`, which are of one size.
  void aim_at(std::initializer_list<const GlTexture*> targets) const;

  /// The same for the targets that are bound already.
  void use() const;

  /// `name` is a literal.
  GLint uniform(const char* name) const;
  void bind(const char* sampler, int unit, const GlTexture& texture) const;
  static void draw();

  GLuint framebuffer() const { return framebuffer_.get(); }

 private:
  Handle<GLuint, delete_program> program_;
  Handle<GLuint, delete_vertex_array> no_vertices_;
  Handle<GLuint, delete_framebuffer> framebuffer_;
  mutable std::map<std::string_view, GLint> uniforms_;  ///< Asking GL can wait for the driver's thread.
};

}  // namespace tt
