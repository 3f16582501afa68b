// EGL is loaded on first use, so that stacks and commands run on machines without OpenGL.
#pragma once

#include <EGL/egl.h>

#include "core/platform/late_library.hpp"

namespace tt {

inline const LateLibrary& egl() {
  static const LateLibrary library("OpenGL", "libEGL.so.1");
  return library;
}

}  // namespace tt
