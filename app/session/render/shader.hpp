#pragma once

#include <initializer_list>
#include <map>
#include <string_view>

#include "interop/gl_image.hpp"

namespace tt {

inline void delete_program(GLuint name) { glDeleteProgram(name); }
inline void delete_vertex_array(GLuint name) { glDeleteVertexArrays(1, &name); }

/// A GL program with a built-in fragment shader. The default vertex shader draws a full-screen pass over its targets.
class Shader {
 public:
  explicit Shader(std::string_view path, std::string_view vertex_path = "shaders/cover.vert");

  /// Makes the program current and renders into `targets`, which must all have the same size.
  void aim_at(std::initializer_list<const GlTexture*> targets) const;

  /// Makes the program current for the render targets that are already bound.
  void use() const;

  /// Returns a uniform's location. `name` must be a string literal.
  GLint uniform(const char* name) const;
  void bind(const char* sampler, int unit, const GlTexture& texture) const;
  static void draw();

  GLuint framebuffer() const { return framebuffer_.get(); }

 private:
  Handle<GLuint, delete_program> program_;
  Handle<GLuint, delete_vertex_array> no_vertices_;
  Handle<GLuint, delete_framebuffer> framebuffer_;
  /// Cached uniform locations, because querying GL can block on the driver's thread.
  mutable std::map<std::string_view, GLint> uniforms_;
};

}  // namespace tt
