#include "tests/soak/usage.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>

#include "core/cuda/device.hpp"
#include "core/param.hpp"
#include "core/platform/files.hpp"
#include "interop/gl.hpp"

namespace tt::soak {
namespace {

constexpr double mebibyte = 1 << 20;

double resident_bytes() {
  malloc_trim(0);
  return std::stod(split(read_file("/proc/self/statm"), " ").at(1)) * static_cast<double>(getpagesize());
}

double descriptors() {
  return static_cast<double>(std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd")));
}

/// Drivers give out names in rising order, or else the lowest free one. Either way, none lies far beyond a new one.
double gl_objects() {
  Handle<GLuint, delete_texture> texture;
  Handle<GLuint, delete_buffer> buffer;
  Handle<GLuint, delete_framebuffer> framebuffer;
  glGenTextures(1, texture.out());
  glGenBuffers(1, buffer.out());
  glGenFramebuffers(1, framebuffer.out());
  const GLuint end = std::max({texture.get(), buffer.get(), framebuffer.get()}) + 10'000;
  int count = 0;
  for (GLuint name = 1; name < end; ++name) {
    for (const auto exists : {glIsTexture, glIsBuffer, glIsFramebuffer, glIsProgram, glIsShader, glIsVertexArray})
      count += exists(name);
  }
  return count;
}

}  // namespace

Usage measure_usage() {
  return {resident_bytes() / mebibyte, static_cast<double>(device_memory_in_use()) / mebibyte, descriptors(),
          gl_objects()};
}

}  // namespace tt::soak
