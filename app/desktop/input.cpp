#include "app/desktop/input.hpp"

#include <GLFW/glfw3.h>
#if __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#else
#include <backends/imgui_impl_glfw.h>
#endif

#include <cctype>
#include <cstring>

#include "app/ui/actions.hpp"
#include "app/ui/widgets/compat.hpp"

namespace tt {
namespace {

static_assert(ui::key::end == GLFW_KEY_END && ui::key::function(1) == GLFW_KEY_F1 && ui::key::alt == GLFW_MOD_ALT);

void stir(GLFWwindow* window) { Window::of(window).stirred = true; }

void listen_to_pointer(GLFWwindow* handle) {
  glfwSetCursorPosCallback(handle, [](GLFWwindow* window, [[maybe_unused]] double x, [[maybe_unused]] double y) {
    stir(window);
#if IMGUI_VERSION_NUM >= 18700  // Later versions queue the pointer's movements, which they must then be told of.
    ImGui_ImplGlfw_CursorPosCallback(window, x, y);
#endif
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
    stir(window);
    Window::of(window).frames_for_click = 2;
    ImGui_ImplGlfw_MouseButtonCallback(window, button, action, modifiers);
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
    stir(window);
    ImGui_ImplGlfw_ScrollCallback(window, x, y);
  });
  glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
    stir(window);
    ImGui_ImplGlfw_CursorEnterCallback(window, entered);
  });
  glfwSetWindowFocusCallback(handle, ImGui_ImplGlfw_WindowFocusCallback);
}

/// GLFW names keys by their place on a US keyboard. Shortcuts go by the letter that is printed on them.
int as_printed(const KeyEvent& event) {
  const char* const name = glfwGetKeyName(event.key, event.scancode);
  if (name == nullptr || std::strlen(name) != 1) return event.key;
  if (name[0] == '+' || name[0] == '-') return name[0] == '+' ? '=' : '-';
  return std::isalpha(name[0]) != 0 ? std::toupper(name[0]) : event.key;
}

/// Under X11, the event of a modifier key has the modifiers from before it.
[[maybe_unused]] int modifiers_after(const KeyEvent& event) {
  int own = 0;
  if (event.key == GLFW_KEY_LEFT_SHIFT || event.key == GLFW_KEY_RIGHT_SHIFT) own = GLFW_MOD_SHIFT;
  if (event.key == GLFW_KEY_LEFT_CONTROL || event.key == GLFW_KEY_RIGHT_CONTROL) own = GLFW_MOD_CONTROL;
  if (event.key == GLFW_KEY_LEFT_ALT || event.key == GLFW_KEY_RIGHT_ALT) own = GLFW_MOD_ALT;
  return event.action == GLFW_RELEASE ? event.modifiers & ~own : event.modifiers | own;
}

}  // namespace

WindowInput::WindowInput(Window& window) : window_(window) {
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  listen_to_pointer(window.handle());
}

WindowInput::~WindowInput() { ImGui_ImplGlfw_Shutdown(); }

void WindowInput::pass_on(ui::Context& context) {
  bool keys_wait = context.state.frames_until_overlay_shot > 0;  // A later key must not get into that shot.
#if IMGUI_VERSION_NUM >= 18700
  // Later versions can spread events over frames. A quick click needs that, but keys would fall behind the shortcuts.
  const bool clicking = window_.frames_for_click > 0;
  window_.frames_for_click -= static_cast<int>(clicking);
  keys_wait = keys_wait || clicking;
  ImGui::GetIO().ConfigInputTrickleEventQueue = keys_wait || window_.keys.empty();
#endif
  if (!keys_wait) pass_on_keys(context);
  ImGui_ImplGlfw_NewFrame();
}

bool WindowInput::is_new() {
  const Size size = window_.framebuffer_size();
  const bool resized = std::exchange(last_size_, size) != size;
  return std::exchange(window_.stirred, false) || resized || !window_.keys.empty();
}

/// Dear ImGui 1.86 sees only the state of the keys at each frame. It gets one key's change a frame, so that none is
/// lost or reordered, however slow frames are.
void WindowInput::pass_on_keys(ui::Context& context) {
  auto& keys = window_.keys;
  const bool characters = !keys.empty() && keys.front().character != 0;
  while (!keys.empty() && (keys.front().character != 0) == characters) {
    const KeyEvent event = keys.front();
    keys.pop_front();
    if (characters) {
      ImGui_ImplGlfw_CharCallback(window_.handle(), event.character);
      continue;
    }
    if (event.action == GLFW_RELEASE || ui::toolkit_takes(context, event.key))
      ImGui_ImplGlfw_KeyCallback(window_.handle(), event.key, event.scancode, event.action, event.modifiers);
#if IMGUI_VERSION_NUM >= 18700
    // Later versions read the modifiers that are held now, so a later Ctrl would swallow text that is still waiting.
    ui::set_modifiers(modifiers_after(event));
#endif
    const ui::Shortcut shortcut{as_printed(event),
                                event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SHIFT)};
    const bool ran = event.action != GLFW_RELEASE && ui::run_shortcut(context, shortcut, event.action == GLFW_REPEAT);
    if (ran && !keys.empty() && keys.front().character != 0)
      keys.pop_front();  // It must not land in a field that this opens.
    return;
  }
}

}  // namespace tt
