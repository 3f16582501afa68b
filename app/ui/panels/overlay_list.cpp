// The overlays of the active pane's source.
#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

constexpr double most_arrow_scale = 32;

void add_menu(Context& ui) {
  if (!ImGui::BeginPopup("add overlay")) return;
  constexpr std::array labels{"A mask of labels...", "A heat map...", "Flow...", "Boxes...", "Points...", "Lines..."};
  for (int role = static_cast<int>(Role::mask); const char* const label : labels) {
    if (ImGui::MenuItem(label))
      ui.emit(request::AskForPath{
          {.kind = PathUse::Kind::open_overlay, .overlay = {ui.document.source().name, static_cast<Role>(role)}}});
    ++role;
  }
  close_on_escape();
  ImGui::EndPopup();
}

void settings_of(Overlay& overlay) {
  if (is_table(overlay.role)) return;
  ImGui::Dummy({em(0.8F), 0});
  ImGui::SameLine();
  if (overlay.role == Role::mask) {
    toggle_button("outline", overlay.outline);
    if (overlay.outline) return;
    ImGui::SameLine(0, 0);
  }
  const bool arrows = overlay.role == Role::flow;
  auto fraction =
      static_cast<float>(arrows ? (std::log(overlay.scale) / std::log(most_arrow_scale) + 1) / 2 : overlay.opacity);
  if (slider("##strength", fraction, ImGui::GetContentRegionAvail().x))
    (arrows ? overlay.scale : overlay.opacity) = arrows ? std::pow(most_arrow_scale, 2 * fraction - 1) : fraction;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
    std::tie(overlay.scale, overlay.opacity) = std::pair(Overlay{}.scale, Overlay{}.opacity);
  tooltip(arrows ? fmt::format("Arrows are {:.3g} times the motion", overlay.scale) : "Opacity");
}

/// Returns whether it is to be removed.
bool overlay_row(Overlay& overlay, const OverlayStatus& status) {
  if (icon_button("visible", overlay.visible ? Icon::checked : Icon::unchecked, overlay.visible ? "Hide" : "Show"))
    overlay.visible = !overlay.visible;
  ImGui::SameLine(0, em(0.3F));
  const std::string name = overlay_name(overlay);
  ImGui::AlignTextToFramePadding();
  text(elided(status.shapes ? fmt::format("{} ({})", name, status.shapes->count) : name,
              ImGui::GetContentRegionAvail().x - em(1.5F)),
       overlay.visible ? colour::text : colour::dim);
  tooltip(fmt::format("{}: {}", name_of(overlay.role), status.image ? name_of(*status.image) : overlay.source.text));
  align_right(em(1.15F));
  const bool removed = icon_button("remove", Icon::close, "Remove");
  if (overlay.visible && status.error.empty()) settings_of(overlay);
  const float width = ImGui::GetContentRegionAvail().x;
  if (!status.error.empty()) wrapped_text(status.error, width, colour::warning);
  if (status.shapes && status.shapes->left_out > 0)
    wrapped_text(fmt::format("{} with NaN or infinity left out", status.shapes->left_out), width, colour::warning);
  return removed;
}

}  // namespace

void overlay_list(Context& ui) {
  ImGui::Spacing();
  heading("Overlays");
  align_right(em(1.15F));
  if (icon_button("add", Icon::plus, "Lay a file over this source")) ImGui::OpenPopup("add overlay");
  add_menu(ui);

  const std::vector<Overlay>& before = ui.document.source().overlays;
  const std::vector<OverlayStatus>& statuses = ui.shown().overlays;
  std::vector<Overlay> after;
  for (int place = 0; Overlay overlay : before) {
    const auto status =
        std::ranges::find_if(statuses, [&](const OverlayStatus& one) { return one.settings.same_content(overlay); });
    ImGui::PushID(place++);
    if (!overlay_row(overlay, status != statuses.end() ? *status : OverlayStatus{})) after.push_back(overlay);
    ImGui::PopID();
  }
  if (after != before) ui.emit(edit::SetOverlays{after});
}

}  // namespace tt::ui
