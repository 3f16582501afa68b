// Dear ImGui widgets for a stack's parameters. This header is compiled against your own Dear ImGui, 1.86 or later.
#pragma once

#include <imgui.h>

#include <cmath>
#include <stdexcept>

#include "texeltap/texeltap.hpp"

namespace texeltap {
namespace detail {

inline bool draw_control(Stack& stack, const Parameter& parameter) {
  const char* const label = parameter.name.c_str();
  if (parameter.low < parameter.high) {
    double number = parameter.number;
    const int flags = ImGuiSliderFlags_AlwaysClamp | (parameter.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    if (!ImGui::SliderScalar(label, ImGuiDataType_Double, &number, &parameter.low, &parameter.high,
                             parameter.whole ? "%.0f" : "%.3f", flags))
      return false;
    stack.set(parameter.name, parameter.whole ? std::round(number) : number);
    return true;
  }
  std::string text = parameter.text;
  if (parameter.choices.empty()) {
    text.resize(text.size() + 256);
    if (!ImGui::InputText(label, text.data(), text.size(), ImGuiInputTextFlags_EnterReturnsTrue)) return false;
    text.resize(text.find('\0'));
  } else if (ImGui::BeginCombo(label, parameter.text.c_str())) {
    for (const std::string& choice : parameter.choices) {
      if (ImGui::Selectable(choice.c_str(), choice == parameter.text)) text = choice;
    }
    ImGui::EndCombo();
  }
  if (text != parameter.text) stack.set(parameter.name, text);
  return text != parameter.text;
}

}  // namespace detail

/// Draws a widget for each of the stack's parameters in the current ImGui window, and returns whether a value changed.
/// If the stack rejects a value, it keeps the old one and a tooltip shows the error.
inline bool draw_controls(Stack& stack) {
  bool changed = false;
  for (const Parameter& parameter : stack.parameters()) {
    try {
      changed = detail::draw_control(stack, parameter) || changed;
      if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", parameter.help.c_str());
    } catch (const std::exception& error) {
      ImGui::SetTooltip("%s", error.what());
    }
  }
  return changed;
}

}  // namespace texeltap
