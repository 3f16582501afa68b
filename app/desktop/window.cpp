#include "app/desktop/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "app/session/host.hpp"
#include "core/error.hpp"
#include "interop/gl.hpp"

namespace tt {
namespace {

std::string last_glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "GLFW gave no reason";
}

/// There, sizes are in the compositor's logical units, and a hidden window gets no vertical sync.
bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return false;
#endif
}

Size size_for_screen(std::optional<Size> usual) {
  Size size = usual.value_or(usual_window_size);
  if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor()) {
    Size screen;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    if (on_wayland()) {
      screen = {static_cast<int>(static_cast<float>(screen.width) / scale),
                static_cast<int>(static_cast<float>(screen.height) / scale)};
      scale = 1;
    }
    const auto limited = [&](int length, int room) {
      const auto wanted = usual ? std::max(length, 320) : static_cast<int>(static_cast<float>(length) * scale);
      return room > 0 ? std::min(wanted, usual ? room : room * 9 / 10) : wanted;
    };
    size = {limited(size.width, screen.width), limited(size.height, screen.height)};
  }
  return size;
}

}  // namespace

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

Window::Window(std::optional<Size> size, bool visible, std::optional<Size> usual) {
#ifdef GLFW_PLATFORM  // GLFW 3.4 tries Wayland first, whose library prints an error on servers.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (glfwInit() == GLFW_FALSE)
    throw Error("there is no display ({}); texeltap serve shows the window in a browser", last_glfw_error());
  try {
    open(size ? *size : size_for_screen(usual), visible);
  } catch (...) {
    glfwTerminate();
    throw;
  }
  listen();
}

Window::~Window() { glfwTerminate(); }

void Window::open(Size size, bool visible) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "texeltap");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "texeltap");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "texeltap");
#endif
  window_ = glfwCreateWindow(size.width, size.height, "texeltap", nullptr, nullptr);
  if (window_ == nullptr) throw Error("no window with OpenGL 3.3 could be opened ({})", last_glfw_error());
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(on_wayland() ? 0 : 1);  // A swap that waited for a hidden window would stop the frame loop.
  load_gl(glfwGetProcAddress);
  glDisable(GL_DITHER);
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    Window& self = of(window);
    // A held key repeats no faster than frames take it.
    self.dropped_repeat_ = action == GLFW_REPEAT && !self.keys.empty();
    if (key != GLFW_KEY_UNKNOWN && !self.dropped_repeat_) self.keys.push_back({key, scancode, action, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    if (!std::exchange(of(window).dropped_repeat_, false)) of(window).keys.push_back({.character = character});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    std::copy_n(paths, count, std::back_inserter(of(window).dropped));
  });
}

Region Window::place() const {
  Region place;
  glfwGetWindowPos(window_, &place.x, &place.y);
  glfwGetWindowSize(window_, &place.width, &place.height);
  return place;
}

void Window::move_to(Pixel corner) { glfwSetWindowPos(window_, corner.x, corner.y); }

Size Window::framebuffer_size() const {
  Size size;
  glfwGetFramebufferSize(window_, &size.width, &size.height);
  return size;
}

float Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale;
}

float Window::framebuffer_scale() const {
  int width = 1;
  glfwGetWindowSize(window_, &width, nullptr);
  return static_cast<float>(framebuffer_size().width) / static_cast<float>(width);
}

bool Window::minimised() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE; }

void Window::set_title(const std::string& title) {
  if (title != title_) glfwSetWindowTitle(window_, title.c_str());
  title_ = title;
}

void Window::swap() {
  glfwSwapBuffers(window_);
  if (!on_wayland()) return;
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  const double period = 1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60);
  next_swap_ = std::max(next_swap_ + period, glfwGetTime());
  std::this_thread::sleep_for(std::chrono::duration<double>(next_swap_ - glfwGetTime()));
}

void Window::wake() { glfwPostEmptyEvent(); }

}  // namespace tt
