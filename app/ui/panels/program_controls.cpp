// The sliders, boxes and lists that running programs have asked for.
#include <algorithm>

#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

using Kind = share::Control::Kind;

std::optional<double> slider_control(State& state, const share::Control& control, double value) {
  std::optional<double> chosen;
  auto fraction = static_cast<float>((value - control.low) / (control.high - control.low));
  if (slider("##value", fraction, ImGui::GetContentRegionAvail().x - em(4))) {
    // To about a thousandth of its range, so that the number is short.
    const double unit = std::pow(10.0, std::floor(std::log10(control.high - control.low)) - 3);
    chosen = std::round(std::lerp(control.low, control.high, fraction) / unit) * unit;
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) chosen = control.initial;
  ImGui::SameLine(0, em(0.2F));
  const std::optional<double> typed = number_field(state, control.name.c_str(), value, -FLT_MIN);
  return typed ? typed : chosen;
}

std::optional<double> choice_control(const share::Control& control, double value) {
  std::optional<double> chosen;
  const auto place = static_cast<std::size_t>(value);
  if (!begin_combo(control.options.at(place))) return chosen;
  long_list(std::ssize(control.options), [&](std::size_t option) {
    if (row(control.options[option], option == place)) chosen = static_cast<double>(option);
  });
  end_combo();
  return chosen;
}

std::optional<double> any_control(State& state, const share::Program::Setting& setting) {
  const double value = setting.value();
  if (setting.control.kind == Kind::choice) return choice_control(setting.control, value);
  if (setting.control.kind != Kind::checkbox) return slider_control(state, setting.control, value);
  return icon_button("box", value != 0 ? Icon::checked : Icon::unchecked, "") ? std::optional(value != 0 ? 0.0 : 1.0)
                                                                              : std::nullopt;
}

void controls_of(Context& ui, const share::Program& program) {
  heading("Controls");
  const std::string name = elided(program.label, ImGui::GetContentRegionAvail().x - em(5));
  align_right(ImGui::CalcTextSize(name.c_str()).x);
  text(name, colour::dim);
  for (const share::Program::Setting& setting : program.settings) {
    const std::string& own = setting.control.name;
    ImGui::PushID(static_cast<int>(&setting - program.settings.data()));
    label(elided(own, em(6)).c_str(), own, 6.5F);
    if (const auto value = any_control(ui.state, setting); value && setting.control.nearest(*value) != setting.value())
      ui.emit(request::SetControl{program.id, own, setting.control.nearest(*value)});
    ImGui::PopID();
  }
}

}  // namespace

bool is_paused(const Context& ui) {
  return std::ranges::any_of(ui.status.programs, [](const share::Program& program) { return program.pause != 0; });
}

void program_controls(Context& ui) {
  std::size_t lines = 0;
  for (const share::Program& program : ui.status.programs)
    lines += program.settings.size() + (program.settings.empty() ? 0 : 1);
  if (lines == 0) return;
  ImGui::BeginChild("controls", {0, std::min(static_cast<float>(lines) * ImGui::GetFrameHeightWithSpacing(),
                                             std::floor(0.3F * ImGui::GetWindowHeight()))});
  for (const share::Program& program : ui.status.programs) {
    ImGui::PushID(static_cast<int>(program.id));
    if (!program.settings.empty()) controls_of(ui, program);
    ImGui::PopID();
  }
  ImGui::EndChild();
}

}  // namespace tt::ui
