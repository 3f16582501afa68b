#include "app/ui/fields.hpp"

#include "app/common/measurement_text.hpp"
#include "app/session/render/overlay_painter.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

/// Rows for `names`. Returns the one that was clicked.
std::optional<std::string> image_rows(const Context& ui, const std::vector<std::string>& names,
                                      const std::string& chosen) {
  std::optional<std::string> clicked;
  for (const std::string& name : names) {
    ImGui::PushID(name.c_str());
    if (row(image_label(ui.document, ui.pane(), name), name == chosen)) clicked = name;
    ImGui::PopID();
  }
  return clicked;
}

std::string overlay_text(const OverlayStatus& overlay, Pixel pixel, const ImageDesc& picture) {
  if (!overlay.image) return {};
  const Pixel own = same_place(pixel, picture, *overlay.image);
  std::string value = value_text(overlay.values, own);
  if (value.empty() || overlay.settings.role != Role::mask || overlay.image->format.channels > 2)
    return value.empty() ? value : fmt::format("{} {}", overlay_name(overlay.settings), value);
  const double label = std::round(overlay.values.at(own)->r * label_unit(overlay.image->format.sample));
  const bool named = overlay.names && label >= 0 && label < static_cast<double>(overlay.names->size());
  const std::string name = named ? overlay.names->at(static_cast<std::size_t>(label)) : "";
  return name.empty() ? fmt::format("class {}", label) : fmt::format("{} ({})", name, label);
}

}  // namespace

std::optional<std::string> text_field(State& state, const std::string& value, float width) {
  auto& buffer = state.field;
  buffer.at(value.copy(buffer.data(), buffer.size() - 1)) = '\0';
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##typed", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
    state.typed = buffer.data();
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(state.typed) : std::nullopt;
}

std::optional<double> number_field(State& state, const char* name, double value, float width) {
  ImGui::PushID(name);
  const auto typed = text_field(state, number_text(value, value == std::round(value) ? 15 : 5), width);
  ImGui::PopID();
  try {
    return typed ? std::optional(parse_number(name, *typed)) : std::nullopt;
  } catch (const UsageError& error) {
    state.notify(error.what(), true);
    return std::nullopt;
  }
}

std::string image_label(const Document& document, const Pane& pane, const std::string& name) {
  const auto file_of = [](const SourceName& source) { return Path(source.text).filename().string(); };
  if (name.empty()) return "result";
  if (name == snapshot_input) return "snapshot";
  if (name == reference_input && pane.reference) {
    const auto open = std::ranges::find(document.sources, *pane.reference, &Source::name);
    return open != document.sources.end() ? open->title : file_of(*pane.reference);
  }
  const auto input = document.preset.inputs.find(name);
  return input == document.preset.inputs.end() ? name : fmt::format("{} ({})", name, file_of(input->second));
}

void shown_image_combo(Context& ui) {
  const std::string chosen = ui.document.shown_image(ui.pane());
  label("show", "A stage's output is shown as the next stage gets it, before any rounding. [ and ] step through them.");
  ImGui::PushID("shown");
  if (begin_combo(image_label(ui.document, ui.pane(), chosen))) {
    std::vector<std::string> names = ui.document.images(ui.pane());
    names.emplace(names.begin());
    if (const auto name = image_rows(ui, names, chosen)) ui.set(&Pane::image, *name);
    end_combo();
  }
  ImGui::PopID();
}

void other_image_combo(Context& ui) {
  const std::string chosen = ui.document.other_image(ui.pane());
  label("against", "The source, a stage, a pinned snapshot or a reference file.");
  ImGui::PushID("other");
  if (begin_combo(image_label(ui.document, ui.pane(), chosen))) {
    if (const auto name = image_rows(ui, ui.document.images(ui.pane()), chosen)) ui.set(&Pane::other, *name);
    ImGui::Separator();
    for (const Source& source : ui.document.sources) {
      if (&source == &ui.document.source() || source.name == ui.pane().reference) continue;
      ImGui::PushID(&source);
      if (row(source.title, false)) ui.emit(edit::SetReference{source.name});
      ImGui::PopID();
    }
    if (ImGui::Selectable("A reference file...")) ui.emit(request::AskForPath{{PathUse::Kind::open_reference}});
    if (ImGui::Selectable("A folder, paired by name..."))
      ui.emit(request::AskForPath{{PathUse::Kind::open_reference_folder}});
    if (ImGui::Selectable("A snapshot of what is shown")) ui.emit(request::PinSnapshot{});
    end_combo();
  }
  ImGui::PopID();
}

std::string value_text(const PixelValues& values, Pixel pixel) {
  const Rgba* const value = values.at(pixel);
  std::string text;
  for (int channel = 0; value != nullptr && channel < values.desc.format.channels; ++channel) {
    if (channel > 0) text += ' ';
    text +=
        values.exact_text(pixel, channel).value_or(stored_text(lane_of(*value, channel), values.desc.format.sample));
  }
  return text;
}

std::string probe_text(const PaneStatus& pane, Pixel pixel) {
  const std::string value = value_text(pane.values[0], pixel);
  std::string words;  // The classes come first, as a narrow caption cuts off the end.
  for (const OverlayStatus& overlay : pane.overlays) {
    const std::string own =
        pane.overlays_fit && !value.empty() ? overlay_text(overlay, pixel, pane.values[0].desc) : "";
    if (!own.empty()) words.append(own).append(",  ");
  }
  return words + value;
}

std::string pointed_text(const PaneStatus& pane) {
  const std::optional<Pixel>& pointed = pane.values[0].pointed;
  if (!pointed) return {};
  if (!pane.sheet) return fmt::format("{}  {}", to_text(*pointed), probe_text(pane, *pointed));
  const SheetLayout& sheet = *pane.sheet;
  const int tile = pointed->y / sheet.tile_height() * sheet.columns + pointed->x / sheet.tile_width();
  const Pixel within{pointed->x % sheet.tile_width() * sheet.step, pointed->y % sheet.tile_height() * sheet.step};
  return fmt::format("{} {}  {}", entry_name(pane, tile), to_text(within), value_text(pane.values[0], *pointed));
}

std::string entry_name(const PaneStatus& pane, int tile) {
  const long long entry = pane.sheet.value_or(SheetLayout{}).first + tile;
  return pane.picture && entry < pane.picture->parts.count ? pane.picture->parts.name(entry) : std::to_string(entry);
}

std::string overlay_name(const Overlay& overlay) {
  const std::string& text = overlay.source.text;
  return text.starts_with("show:") ? text.substr(text.find(':') + 1) : Path(text).filename().string();
}

void Context::set(Display display) {
  if (display != document.source().display) emit(edit::SetDisplay{display});
}

void set_palette(Context& ui, int palette) {
  Display display = ui.document.source().display;
  // The usual display of labels has a palette of its own. Once the user has chosen one, or none, only its range stays.
  if (display.range == Display::Range::usual && ui.shown().display.palette != display.palette) {
    display = ui.shown().display;
    if (display.automatic()) std::tie(display.low, display.high) = std::pair(0, 1);
  }
  display.palette = palette;
  ui.set(display);
}

void go_to(Context& ui, Pixel pixel) {
  const PaneStatus& shown = ui.shown();
  if (shown.sheet) ui.emit(edit::SetSheet{false});
  if (shown.shown) ui.emit(edit::SetView{ui.pane().id, ui.pane().view.focused(pixel, *shown.shown)});
}

void pixel_link(Context& ui, Pixel pixel) {
  if (ImGui::SmallButton(to_text(pixel).c_str())) go_to(ui, pixel);
  tooltip("Go there");
}

void copy(Context& ui, const std::string& text) {
  ImGui::SetClipboardText(text.c_str());
  ui.state.notify(fmt::format("Copied {}", text), false);
}

ImU32 channel_colour(const ImageDesc& desc, int channel) {
  if (desc.alpha != Alpha::none && channel + 1 == desc.format.channels) return colour::dim;
  return desc.lanes() <= Lanes::gray_alpha ? colour::text : colour::channels.at(channel);
}

}  // namespace tt::ui
