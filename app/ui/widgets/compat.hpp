// Compatibility wrappers for the differences between Dear ImGui 1.86 and later versions.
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

// The input functions below are for a host that acts as Dear ImGui's platform back end. Its key codes are `ImGuiKey`
// values.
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

/// Points `data` at the draw `lists`, which must outlive it. Later Dear ImGui versions hold the lists in a vector.
template <class DrawData>
void set_draw_lists(DrawData& data, ImVector<ImDrawList*>& lists) {
  if constexpr (requires { data.CmdLists.Size; }) {
    data.CmdLists = lists;
  } else {
    data.CmdLists = lists.Data;
  }
}

/// Converts a GL texture name to an `ImTextureID`, which is a pointer in earlier versions and an integer in later ones.
inline ImTextureID texture_id(unsigned texture) { return std::bit_cast<ImTextureID>(std::uintptr_t{texture}); }

}  // namespace tt::ui
