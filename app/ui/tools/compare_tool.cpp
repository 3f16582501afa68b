#include "app/common/figure_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

constexpr double slider_gain = 1000;

void view_choice(Context& ui) {
  constexpr std::array<std::string_view, 4> names{"Wipe", "Beside", "Flicker", "Difference"};
  const Versus versus = ui.pane().view.versus;
  if (const int clicked = segments("versus", names, static_cast<int>(versus) - 1); clicked >= 0) {
    const auto chosen = static_cast<Versus>(clicked + 1);
    ui.set(&View::versus, chosen == versus ? Versus::off : chosen);
  }
  if (versus != Versus::difference) return;
  const double gain = ui.pane().view.gain;
  label("gain", "What the difference is multiplied by, to be seen.");
  auto fraction = static_cast<float>(std::clamp(std::log(gain) / std::log(slider_gain), 0.0, 1.0));
  if (slider("##gain", fraction, ImGui::GetContentRegionAvail().x - em(3.5F)))
    ui.set(&View::gain, std::round(std::pow(slider_gain, fraction)));
  ImGui::SameLine(0, em(0.2F));
  if (const auto typed = number_field(ui.state, "gain", gain, -FLT_MIN))
    ui.set(&View::gain, std::clamp(*typed, 1e-9, 1e12));
}

void figures_list(Context& ui, const Comparison& comparison) {
  for (const auto& [name, figure] : lines_of(comparison)) {
    text(name, colour::dim);
    ImGui::SameLine(em(7));
    if (comparison.worst && figure == to_text(*comparison.worst)) {
      pixel_link(ui, *comparison.worst);
    } else {
      text(figure);
      tooltip("Click to copy it.");
      if (ImGui::IsItemClicked()) copy(ui, figure);
    }
  }
}

}  // namespace

void compare_tool(Context& ui) {
  shown_image_combo(ui);
  other_image_combo(ui);
  view_choice(ui);
  ImGui::Separator();
  const float width = ImGui::GetContentRegionAvail().x;
  const Measurements* const figures = ui.shown().figures.get();
  if (figures != nullptr && !figures->misfit.empty())
    wrapped_text(fmt::format("There are no figures, as {}.", figures->misfit), width);
  if (figures == nullptr || !figures->comparison) return;
  figures_list(ui, *figures->comparison);
  ImGui::Separator();
  wrapped_text("These figures are of the stored values, with integers as 0..1, as texeltap compare gives them.", width,
               colour::dim);
}

}  // namespace tt::ui
