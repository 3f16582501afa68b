texeltap_module(interop
  SOURCES gl.cpp gl_image.cpp headless_context.cpp
  WITH_CUDA mapping.cpp
  WITHOUT_CUDA absent.cpp
  USES tt_core glad PkgConfig::egl)
