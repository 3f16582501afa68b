// How a field of vectors, such as flow, is shown: the choice, its scale and its legend.
#include <fmt/format.h>

#include <numbers>

#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "kernels/filters/motion/flow_colors.hpp"

namespace tt::ui {
namespace {

constexpr double least_range = 0.1;
constexpr double most_range = 1000;

/// A fan of triangles from white in the middle to the full colours at the rim.
void draw_wheel(ImVec2 centre, float radius) {
  constexpr int sides = 54;
  const auto rim = [](int side) {
    const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(side) + 0.5F) / sides;
    return Rgba{std::cos(angle), std::sin(angle), 0, 0};
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PrimReserve(3 * sides, 3 * sides);
  for (int side = 0; side < sides; ++side) {
    for (const Rgba v : {Rgba{}, rim(side), rim(side + 1)}) {
      const Rgba c = FlowColors{1.001F}.of(v);
      list.PrimVtx({centre.x + v.r * radius, centre.y + v.g * radius}, ImGui::GetFontTexUvWhitePixel(),
                   ImColor(c.r, c.g, c.b));
    }
  }
}

}  // namespace

void vector_legend(Context& ui, ImVec2 corner) {
  const PaneLayout* const layout = layout_of(ui, ui.pane().id);
  if (layout == nullptr || !ui.shown().shown.value_or(ImageDesc{}).holds_vectors()) return;
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  corner = {corner.x + static_cast<float>(layout->area.x + layout->area.width) / scale,
            corner.y + static_cast<float>(layout->area.y) / scale};
  View view = ui.pane().view;
  const float width = em(7);
  ImGui::SetNextWindowPos({corner.x - em(0.5F), corner.y + em(0.5F)}, ImGuiCond_Always, {1, 0});
  ImGui::Begin("vectors", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  constexpr std::array names{"Channels", "Colours", "Arrows"};
  if (begin_combo(names.at(static_cast<int>(view.vectors)), width)) {
    for (const Vectors way : {Vectors::colours, Vectors::arrows, Vectors::channels}) {
      if (ImGui::Selectable(names.at(static_cast<int>(way)), way == view.vectors)) view.vectors = way;
    }
    end_combo();
  }
  if (view.vectors != Vectors::channels) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, em(4.5F)});
    draw_wheel({at.x + width / 2, at.y + em(4.5F) / 2}, em(4.5F) / 2);
    auto fraction = static_cast<float>(std::log(view.vector_range / least_range) / std::log(most_range / least_range));
    if (slider("##range", fraction, width))
      view.vector_range = least_range * std::pow(most_range / least_range, fraction);
    text(fmt::format("rim: {:.3g} pixels", view.vector_range), colour::dim);
  }
  ImGui::End();
  if (view != ui.pane().view) ui.emit(edit::SetView{ui.pane().id, view});
}

}  // namespace tt::ui
