#include "app/ui/fields.hpp"

#include "app/figure_text.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

/// Rows for `names`. Returns the one that was clicked.
std::optional<std::string> image_rows(const Document& document, const std::vector<std::string>& names,
                                      const std::string& chosen) {
  std::optional<std::string> clicked;
  for (const std::string& name : names) {
    ImGui::PushID(name.c_str());
    if (row(image_label(document, name), name == chosen)) clicked = name;
    ImGui::PopID();
  }
  return clicked;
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

std::string image_label(const Document& document, const std::string& name) {
  const auto file_of = [](const SourceName& source) { return Path(source.text).filename().string(); };
  if (name.empty()) return "result";
  if (name == snapshot_input) return "snapshot";
  if (name == reference_input && document.inspection.reference) return file_of(*document.inspection.reference);
  const auto input = document.preset.inputs.find(name);
  return input == document.preset.inputs.end() ? name : fmt::format("{} ({})", name, file_of(input->second));
}

void shown_image_combo(Context& ui) {
  const std::string chosen = ui.document.shown_image();
  label("show", "A stage's output is shown as the next stage gets it, before any rounding. [ and ] step through them.");
  ImGui::PushID("shown");
  if (begin_combo(image_label(ui.document, chosen))) {
    std::vector<std::string> names = ui.document.images();
    names.emplace(names.begin());
    if (const auto name = image_rows(ui.document, names, chosen)) ui.set(&Inspection::image, *name);
    end_combo();
  }
  ImGui::PopID();
}

void other_image_combo(Context& ui) {
  const std::string chosen = ui.document.other_image();
  label("against", "The source, a stage, a pinned snapshot or a reference file.");
  ImGui::PushID("other");
  if (begin_combo(image_label(ui.document, chosen))) {
    if (const auto name = image_rows(ui.document, ui.document.images(), chosen)) ui.set(&Inspection::other, *name);
    ImGui::Separator();
    for (const SourceSpec& source : ui.document.sources) {
      if (source == ui.document.source() || source.name == ui.document.inspection.reference) continue;
      ImGui::PushID(&source);
      if (row(source.label(), false)) ui.emit(edit::SetReference{source.name});
      ImGui::PopID();
    }
    if (ImGui::Selectable("A reference file...")) ui.emit(request::AskForPath{{PathUse::Kind::open_reference}});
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

void go_to(Context& ui, Pixel pixel) {
  if (ui.status.shown) ui.emit(edit::SetView{ui.document.view.focused(pixel, *ui.status.shown)});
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
