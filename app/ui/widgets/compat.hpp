// Where Dear ImGui 1.86 and its later versions differ.
#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

#include "app/ui/keys.hpp"

namespace tt::ui {

inline bool key_pressed(ImGuiKey key, bool repeats = true) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
#else
  return ImGui::IsKeyPressed(key, repeats);
#endif
}

// For a host that is Dear ImGui's platform back end itself. Its keys' numbers are those of `ImGuiKey`.
inline void expect_direct_input() {
#if IMGUI_VERSION_NUM < 18700
  for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
#else
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

inline void set_key(ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM < 18700
  ImGui::GetIO().KeysDown[key] = down;
#else
  ImGui::GetIO().AddKeyEvent(key, down);
#endif
}

inline void set_modifiers(int modifiers) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
  io.KeyShift = (modifiers & key::shift) != 0;
  io.KeyCtrl = (modifiers & key::ctrl) != 0;
  io.KeyAlt = (modifiers & key::alt) != 0;
#else
  io.AddKeyEvent(ImGuiKey_ModShift, (modifiers & key::shift) != 0);
  io.AddKeyEvent(ImGuiKey_ModCtrl, (modifiers & key::ctrl) != 0);
  io.AddKeyEvent(ImGuiKey_ModAlt, (modifiers & key::alt) != 0);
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
