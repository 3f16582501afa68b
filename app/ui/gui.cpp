#include "app/ui/gui.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "app/ui/actions.hpp"
#include "app/ui/compat.hpp"
#include "app/ui/theme.hpp"

namespace tt {
namespace {

void stir(GLFWwindow* window) { Window::of(window).stirred = true; }

void listen_to_pointer(GLFWwindow* handle) {
  glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
    stir(window);
    ui::pass_on_pointer_position(window, x, y);
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
    stir(window);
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

}  // namespace

Gui::Gui(Window& window, const Panels& panels) : window_(window), state_{panels} {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  float content_scale = 1;
  int width = 1;
  glfwGetWindowContentScale(window.handle(), &content_scale, nullptr);
  glfwGetWindowSize(window.handle(), &width, nullptr);
  ui::set_theme(content_scale, static_cast<float>(window.framebuffer_size().width) / static_cast<float>(width));
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  listen_to_pointer(window.handle());
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

/// Dear ImGui 1.86 sees only the state of the keys at each frame. It gets one key's change a frame, so that none is
/// lost or reordered, however slow frames are.
void Gui::pass_on_keys(ui::Context& context) {
  auto& keys = window_.keys;
  const bool characters = !keys.empty() && keys.front().character != 0;
  while (!keys.empty() && (keys.front().character != 0) == characters) {
    const KeyEvent event = keys.front();
    keys.pop_front();
    if (characters) {
      ImGui_ImplGlfw_CharCallback(window_.handle(), event.character);
      continue;
    }
    const bool typing = ImGui::GetIO().WantTextInput || state_.dialog_open;
    if (typing || event.key != GLFW_KEY_TAB || event.action == GLFW_RELEASE) {
      ImGui_ImplGlfw_KeyCallback(window_.handle(), event.key, event.scancode, event.action, event.modifiers);
    }
    const int key = as_printed(event);
    const bool repeats =
        key == 'Z' || key == 'E' || key == ',' || key == '.' || key == GLFW_KEY_LEFT || key == GLFW_KEY_RIGHT;
    const bool pressed = event.action == GLFW_PRESS || (event.action == GLFW_REPEAT && repeats);
    const int modifiers = event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | (key == '=' ? 0 : GLFW_MOD_SHIFT));
    if (pressed && (!typing || key == GLFW_KEY_F12)) {
      ui::run_shortcut(context, key, modifiers);
      if (!keys.empty() && keys.front().character != 0)
        keys.pop_front();  // It must not land in a field that this opens.
    }
    return;
  }
}

std::vector<Command> Gui::build(const Document& document, const Status& status) {
  ui::Context context{document, status, state_, {}};
  if (state_.frames_until_overlay_shot == 0) pass_on_keys(context);  // A later key must not get into that shot.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  std::erase_if(state_.notices, [](const ui::Notice& notice) { return notice.until < glfwGetTime(); });
  ui::layout(context);
  state_.dialog_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImGui::Render();
  return std::move(context.commands);
}

void Gui::render() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

std::function<void()> Gui::copy_of_frame() {
  const ImDrawData& data = *ImGui::GetDrawData();
  std::vector<std::shared_ptr<ImDrawList>> copies(data.CmdListsCount);
  for (int i = 0; i < data.CmdListsCount; ++i)
    copies[i] = {data.CmdLists[i]->CloneOutput(), [](ImDrawList* list) { IM_DELETE(list); }};
  return [frame = data, copies]() mutable {
    ImVector<ImDrawList*> lists;
    for (const auto& copy : copies) lists.push_back(copy.get());
    ui::set_draw_lists(frame, lists);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
  };
}

bool Gui::has_new_input() {
  const Size size = window_.framebuffer_size();
  const bool resized = std::exchange(last_size_, size) != size;
  return std::exchange(window_.stirred, false) || resized || !window_.keys.empty() ||
         state_.frames_until_overlay_shot > 0;
}

bool Gui::changes_by_itself() const {
  return !std::ranges::all_of(state_.notices, &ui::Notice::lasts) || ImGui::GetIO().WantTextInput;
}

void Gui::notify(const std::string& text, bool is_error, bool lasts) {
  state_.notify(text, is_error, lasts);
  window_.stirred = true;
}

void Gui::prompt_for_path(const PathUse& use) {
  state_.path_use = use;
  state_.path = {};
  std::string_view(use.suggested_name()).copy(state_.path.data(), state_.path.size() - 1);
  window_.stirred = true;
}

}  // namespace tt
