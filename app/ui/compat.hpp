// Where Dear ImGui 1.86 and its later versions differ.
#pragma once

#include <imgui.h>
#if __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#endif

namespace tt::ui {

inline bool key_pressed(ImGuiKey key, bool repeats = true) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
#else
  return ImGui::IsKeyPressed(key, repeats);
#endif
}

/// Makes `data` draw `lists`, which must outlive it. Later versions hold them in a vector.
template <class DrawData>
void set_draw_lists(DrawData& data, ImVector<ImDrawList*>& lists) {
  if constexpr (requires { data.CmdLists.Size; }) {
    data.CmdLists = lists;
  } else {
    data.CmdLists = lists.Data;
  }
}

/// Later versions queue the pointer's movements, which they must then be told of.
inline void pass_on_pointer_position([[maybe_unused]] GLFWwindow* window, [[maybe_unused]] double x,
                                     [[maybe_unused]] double y) {
#if IMGUI_VERSION_NUM >= 18700
  ImGui_ImplGlfw_CursorPosCallback(window, x, y);
#endif
}

}  // namespace tt::ui
