// Where Dear ImGui 1.86 and its later versions differ.
#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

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

/// A pointer in earlier versions, and a number in later ones.
inline ImTextureID texture_id(unsigned texture) { return std::bit_cast<ImTextureID>(std::uintptr_t{texture}); }

}  // namespace tt::ui
