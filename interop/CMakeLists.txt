texeltap_module(interop
  SOURCES adopted.cpp gl.cpp gl_image.cpp headless_context.cpp integer_texture.cpp
  WITH_CUDA mapping.cpp
  WITHOUT_CUDA absent.cpp
  USES tt_core glad PkgConfig::egl)

# Passes pictures between processes, with no GL.
texeltap_module(share
  SOURCES share/controls.cpp share/message.cpp share/packing.cpp share/receiver.cpp share/rings.cpp share/role.cpp
          share/sender.cpp share/slot.cpp share/socket.cpp share/viewer_process.cpp
  WITH_CUDA share/device.cpp
  WITHOUT_CUDA share/absent.cpp
  USES tt_core)
