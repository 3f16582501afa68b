#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "core/pixels/format_table.hpp"
#include "core/pixels/region.hpp"
#include "core/platform/files.hpp"

struct GLFWwindow;

namespace tt {

/// A key, in GLFW's terms, or a typed character.
struct KeyEvent {
  int key = 0;
  int scancode = 0;
  int action = 0;
  int modifiers = 0;
  unsigned character = 0;
};

/// The process's one GLFW window. Its GL context is current on the thread that made it.
class Window {
 public:
  /// If `size` is not given, the window takes the `usual` size, as far as that fits the screen.
  Window(std::optional<Size> size, bool visible, std::optional<Size> usual = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  static Window& of(GLFWwindow* handle);
  GLFWwindow* handle() const { return window_; }
  Region place() const;  ///< Returns the window's position and size on the screen.
  void move_to(Pixel corner);
  Size framebuffer_size() const;

  /// `content_scale` is the screen's HiDPI scale factor, and `framebuffer_scale` is the part of it that the window
  /// system applies.
  float content_scale() const;
  float framebuffer_scale() const;

  bool minimised() const;
  void set_title(const std::string& title);

  /// Swaps the buffers, and limits the frame rate to the screen's refresh rate.
  void swap();

  /// Ends a wait for events. Any thread may call it.
  static void wake();

  // The members below are filled while GLFW handles events.
  std::deque<KeyEvent> keys;
  std::vector<Path> dropped;
  bool stirred = false;      ///< Set when an event occurs that the UI may react to.
  int frames_for_click = 0;  ///< How many more frames Dear ImGui may need to take in the last click.

 private:
  void open(Size size, bool visible);
  void listen();

  GLFWwindow* window_ = nullptr;
  std::string title_;
  double next_swap_ = 0;
  bool dropped_repeat_ = false;  ///< Whether the last key repeat was dropped. If so, its character is dropped too.
};

}  // namespace tt
