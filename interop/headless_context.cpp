#include "interop/headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/error.hpp"
#include "interop/gl.hpp"

namespace tt {
namespace {

std::vector<EGLDeviceEXT> devices_with_nvidia_first() {
  const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  const auto query_string =
      reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  EGLint count = 0;
  if (query_devices == nullptr || query_string == nullptr || query_devices(0, nullptr, &count) == EGL_FALSE) return {};
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) query_devices(count, devices.data(), &count);
  std::ranges::partition(devices, [&](EGLDeviceEXT device) {
    const char* const extensions = query_string(device, EGL_EXTENSIONS);
    return extensions != nullptr && std::string_view(extensions).find("EGL_NV_device_cuda") != std::string_view::npos;
  });
  return devices;
}

EGLContext create_context(EGLDisplay display, EGLint on_reset) {
  // clang-format off
  const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 3,
                              EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset,
                              EGL_NONE};
  // clang-format on
  return eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

HeadlessContext::HeadlessContext() {
  const auto devices = devices_with_nvidia_first();
  if (std::ranges::none_of(devices, [&](EGLDeviceEXT device) { return open(device); })) {
    throw Error("none of EGL's {} devices gives an OpenGL 3.3 context; install a GPU driver, or Mesa (libegl-mesa0)",
                devices.size());
  }
  load_gl(eglGetProcAddress);
}

HeadlessContext::~HeadlessContext() { close(); }

bool HeadlessContext::open(void* device) {
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_TRUE && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
    context_ = create_context(display_, EGL_LOSE_CONTEXT_ON_RESET);
    if (context_ == nullptr) context_ = create_context(display_, EGL_NO_RESET_NOTIFICATION);  // Not all drivers tell.
  }
  if (context_ != nullptr && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE)
    return true;
  close();
  return false;
}

// The display stays initialised: EGL has one for each device, and other contexts in the process may be using it.
void HeadlessContext::close() noexcept {
  if (context_ == nullptr) return;
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, std::exchange(context_, nullptr));
}

}  // namespace tt
