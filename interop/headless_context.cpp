#include "interop/headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <vector>

#include "core/error.hpp"
#include "interop/egl.hpp"
#include "interop/gl.hpp"

namespace tt {
namespace {

thread_local bool headless_is_current = false;

template <class Pointer>
Pointer egl_extension(const char* name) {
  return reinterpret_cast<Pointer>(TT_LATE(egl, eglGetProcAddress)(name));
}

/// The lowest is for the GPU that CUDA takes by default, and the highest for devices that are not NVIDIA's.
int rank_of(EGLDeviceEXT device) {
  const auto query_string = egl_extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const auto query_attribute = egl_extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  const char* const extensions = query_string(device, EGL_EXTENSIONS);
  if (extensions == nullptr || std::string_view(extensions).find("EGL_NV_device_cuda") == std::string_view::npos)
    return 2;
  // The number follows CUDA_VISIBLE_DEVICES, and a GPU that is hidden by that has none.
  EGLAttrib cuda_device = -1;
  return query_attribute(device, EGL_CUDA_DEVICE_NV, &cuda_device) == EGL_TRUE && cuda_device == 0 ? 0 : 1;
}

std::vector<EGLDeviceEXT> devices_best_first() {
  const auto query_devices = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query_devices == nullptr || query_devices(0, nullptr, &count) == EGL_FALSE) return {};
  std::vector<EGLDeviceEXT> devices(count);
  if (count > 0) query_devices(count, devices.data(), &count);
  std::multimap<int, EGLDeviceEXT> ranked;
  for (auto* const device : devices) ranked.emplace(rank_of(device), device);
  std::ranges::copy(std::views::values(ranked), devices.begin());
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
  return TT_LATE(egl, eglCreateContext)(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

HeadlessContext::HeadlessContext() {
  const auto devices = devices_best_first();
  if (std::ranges::none_of(devices, [&](EGLDeviceEXT device) { return open(device); })) {
    throw Error("none of EGL's {} devices gives an OpenGL 3.3 context; install a GPU driver, or Mesa (libegl-mesa0)",
                devices.size());
  }
  load_gl(TT_LATE(egl, eglGetProcAddress));
  headless_is_current = true;
}

bool HeadlessContext::is_current() { return headless_is_current; }

HeadlessContext::~HeadlessContext() { close(); }

bool HeadlessContext::open(void* device) {
  display_ = TT_LATE(egl, eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (TT_LATE(egl, eglInitialize)(display_, nullptr, nullptr) == EGL_TRUE &&
      TT_LATE(egl, eglBindAPI)(EGL_OPENGL_API) == EGL_TRUE) {
    context_ = create_context(display_, EGL_LOSE_CONTEXT_ON_RESET);
    if (context_ == nullptr) context_ = create_context(display_, EGL_NO_RESET_NOTIFICATION);  // Not all drivers tell.
  }
  if (context_ != nullptr &&
      TT_LATE(egl, eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE)
    return true;
  close();
  return false;
}

// The display stays initialised: EGL has one for each device, and other contexts in the process may be using it.
void HeadlessContext::close() noexcept {
  if (context_ == nullptr) return;
  headless_is_current = false;
  TT_LATE(egl, eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  TT_LATE(egl, eglDestroyContext)(display_, std::exchange(context_, nullptr));
}

}  // namespace tt
