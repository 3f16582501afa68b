// How the active pane's source is read and shown.
#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

void choose_part(Context& ui, const Picture& picture) {
  const long long index = std::min(ui.document.source().reading.index, picture.parts.count - 1);
  ImGui::PushID("part");
  if (begin_combo(picture.parts.name(index))) {
    long_list(picture.parts.count, [&](long long part) {
      if (row(picture.parts.name(part), part == index)) ui.emit(edit::SetReadOption{"index", std::to_string(part)});
    });
    end_combo();
  }
  ImGui::PopID();
}

void choose_axes(Context& ui, Axes current) {
  constexpr std::array meanings{"channels last", "channels first", "grey pictures"};
  ImGui::PushID("axes");
  if (begin_combo(fmt::format("axes: {}", meanings.at(static_cast<int>(current))))) {
    for (const Axes axes : {Axes::hwc, Axes::chw, Axes::nhw}) {
      if (ImGui::Selectable(meanings.at(static_cast<int>(axes)), axes == current))
        ui.emit(edit::SetReadOption{"axes", std::string(name_of(axes))});
    }
    end_combo();
  }
  ImGui::PopID();
}

/// `current` says what the source is now.
void choose_encoding(Context& ui, const std::string& current) {
  const SourceName::Options& options = ui.document.source().name.options;
  const std::string given = options.contains("encoding") ? options.at("encoding") : "";
  ImGui::PushID("encoding");
  if (begin_combo("encoding: " + current)) {
    if (ImGui::Selectable("as the source says", given.empty())) ui.emit(edit::SetReadOption{"encoding", ""});
    for (const std::string_view encoding : encoding_names) {
      const std::string name(encoding);
      if (ImGui::Selectable(name.c_str(), name == given)) ui.emit(edit::SetReadOption{"encoding", name});
    }
    end_combo();
  }
  ImGui::PopID();
}

void choose_complex_part(Context& ui) {
  constexpr std::array names{"magnitude", "phase", "real", "imaginary"};
  const auto current = static_cast<std::size_t>(ui.document.source().reading.complex.value_or(ComplexPart::magnitude));
  ImGui::PushID("complex");
  if (begin_combo(names.at(current))) {
    for (std::size_t part = 0; part < names.size(); ++part) {
      if (ImGui::Selectable(names.at(part), part == current)) ui.emit(edit::SetReadOption{"complex", names.at(part)});
    }
    end_combo();
  }
  ImGui::PopID();
}

void choose_page(Context& ui, const SheetLayout& sheet, long long entries) {
  const auto name_of = [&](long long first) {
    return fmt::format("{} to {}", first, std::min(first + SheetLayout::max_tiles, entries) - 1);
  };
  ImGui::PushID("page");
  if (begin_combo(name_of(sheet.first))) {
    long_list((entries - 1) / SheetLayout::max_tiles + 1, [&](long long page) {
      const long long first = page * SheetLayout::max_tiles;
      if (!row(name_of(first), first == sheet.first)) return;
      ui.emit(edit::SetReadOption{"index", std::to_string(first)});
      ui.emit(edit::SetSheet{true});
    });
    end_combo();
  }
  ImGui::PopID();
}

void sheet_controls(Context& ui) {
  const PaneStatus& shown = ui.shown();
  if (bool on = shown.sheet.has_value(); toggle_button("Contact sheet", on, -FLT_MIN)) ui.emit(edit::SetSheet{on});
  tooltip("All entries side by side (Shift+G). A click on one opens it.");
  if (!shown.sheet) return;
  Display display = ui.document.source().display;
  toggle_button("A range for each tile", display.tile_ranges, -FLT_MIN);
  ui.set(display);
  if (shown.entries > SheetLayout::max_tiles) choose_page(ui, *shown.sheet, shown.entries);
}

void file_details(Context& ui, const Picture& picture) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Spacing();
  heading(elided(picture.format, width));
  wrapped_text(name_of(picture.frame.desc), width);
  choose_encoding(ui, name_of(picture.frame.desc.colour));
  if (picture.axes) choose_axes(ui, *picture.axes);
  if (picture.complex) choose_complex_part(ui);
  if (picture.parts.count > 1 && !ui.shown().sheet) choose_part(ui, picture);
  if (ui.shown().entries > 0) sheet_controls(ui);
  bool rounds = ui.document.source().reading.rounds;
  const bool would_round = picture.frame.exact && picture.frame.exact->number != Number::f64;
  if ((rounds || would_round) && toggle_button("Round to f32", rounds, -FLT_MIN))
    ui.emit(edit::SetReadOption{"round", rounds ? "f32" : ""});
  for (const std::string& note : picture.notes) wrapped_text(note, width, colour::dim);
}

}  // namespace

void source_details(Context& ui) {
  const Source& source = ui.document.source();
  // It comes before the file's details, whose height changes with the layout.
  if (ui.status.dump) layout_controls(ui, *ui.status.dump);
  if (const Picture* const picture = ui.shown().picture.get();
      picture != nullptr && (source.kind == SourceSpec::Kind::received || source.kind == SourceSpec::Kind::file))
    file_details(ui, *picture);
  if (ui.status.position && source.streams()) {
    ImGui::Spacing();
    heading(ui.status.position->motion.format);
    choose_encoding(ui, name_of(ui.shown().source.colour));
  }
}

}  // namespace tt::ui
