// Everything in interop/ needs a current OpenGL 3.3 context, whoever created it, and leaves its bindings unchanged.
#pragma once

#include <glad/gl.h>

#include <string>
#include <string_view>

#include "core/handle.hpp"

namespace tt {

/// Loads the OpenGL function pointers. Call it once a context is current.
void load_gl(GLADloadfunc find_function);

/// If OpenGL has recorded an error, clears it and throws an `Error` that starts with "OpenGL could not `what`". The
/// exception is an `OutOfMemory` if memory ran out, and a `ContextLost` after a reset.
void check_gl(std::string_view what);

std::string gl_renderer();
std::string gl_version();
int gl_integer(GLenum name);
inline int largest_texture_side() { return gl_integer(GL_MAX_TEXTURE_SIZE); }

inline void delete_texture(GLuint name) { glDeleteTextures(1, &name); }
inline void delete_buffer(GLuint name) { glDeleteBuffers(1, &name); }
inline void delete_framebuffer(GLuint name) { glDeleteFramebuffers(1, &name); }
inline void delete_fence(GLsync fence) { glDeleteSync(fence); }

/// Sets a piece of OpenGL state, such as a binding, and restores it at the end of the scope.
template <class Set, class Value>
class ScopedState {
 public:
  ScopedState(Set set, GLenum target, GLenum query, Value value)
      : set_(set), target_(target), before_(static_cast<Value>(gl_integer(query))) {
    set_(target_, value);
  }
  ScopedState(const ScopedState&) = delete;
  ScopedState& operator=(const ScopedState&) = delete;
  ~ScopedState() { set_(target_, before_); }

 private:
  Set set_;
  GLenum target_;
  Value before_;
};

}  // namespace tt
