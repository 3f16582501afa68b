#include <fmt/format.h>

#include <algorithm>

#include "app/ui/ui.hpp"
#include "app/ui/widgets.hpp"
#include "media/pattern.hpp"

namespace tt::ui {
namespace {

/// Calls `draw_row` for the rows that can be seen.
template <class DrawRow>
void long_list(long long count, DrawRow draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(std::min(count, 1LL << 19)), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      draw_row(static_cast<std::size_t>(i));
      ImGui::PopID();
    }
  }
}

void source_row(Context& ui, std::size_t place) {
  const SourceSpec& source = ui.document.sources[place];
  const bool closable = ui.document.sources.size() > 1;
  const float width = ImGui::GetContentRegionAvail().x - (closable ? em(1.5F) : 0);
  if (row(source.label(), place == ui.document.current, std::max(width, 1.0F))) ui.emit(edit::SelectSource{place});
  if (source.on_disk()) tooltip(source.name.text);
  if (!closable) return;
  align_right(em(1.15F));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  if (icon_button("close", Icon::close, "Close")) ui.emit(edit::CloseSource{place});
  ImGui::PopStyleVar();
}

void open_sources(Context& ui) {
  const float line = ImGui::GetTextLineHeightWithSpacing();
  const auto count = static_cast<float>(ui.document.sources.size());
  const float height = line * std::min(count, std::max(std::floor(0.45F * ImGui::GetWindowHeight() / line), 3.0F));
  if (ImGui::BeginChild("open", {0, height})) {
    if (std::exchange(ui.state.listed_source, ui.document.current) != ui.document.current) {
      const float top = line * static_cast<float>(ui.document.current);
      ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top + line - height, top));
    }
    long_list(std::ssize(ui.document.sources), [&](std::size_t place) { source_row(ui, place); });
  }
  ImGui::EndChild();
}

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
  if (begin_combo(meanings.at(static_cast<int>(current)))) {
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
  if (begin_combo(current)) {
    if (ImGui::Selectable("as the source says", given.empty())) ui.emit(edit::SetReadOption{"encoding", ""});
    for (const std::string_view encoding : encoding_names) {
      const std::string name(encoding);
      if (ImGui::Selectable(name.c_str(), name == given)) ui.emit(edit::SetReadOption{"encoding", name});
    }
    end_combo();
  }
  ImGui::PopID();
}

void file_details(Context& ui, const Picture& picture) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Spacing();
  heading(picture.format);
  wrapped_text(name_of(picture.frame.desc), width);
  choose_encoding(ui, name_of(picture.frame.desc.colour));
  if (picture.axes) choose_axes(ui, *picture.axes);
  if (picture.parts.count > 1) choose_part(ui, picture);
  bool rounds = ui.document.source().reading.rounds;
  const bool would_round = picture.frame.exact && picture.frame.exact->number != Number::f64;
  if ((rounds || would_round) && toggle_button("Round to f32", rounds, -FLT_MIN))
    ui.emit(edit::SetReadOption{"round", rounds ? "f32" : ""});
  for (const std::string& note : picture.notes) wrapped_text(note, width, colour::dim);
}

void live_sources(Context& ui) {
  if (ImGui::Selectable("screen or window...")) {
    ui.emit(request::ListCaptures{});
    ImGui::OpenPopup("captures");
  }
  if (ImGui::Selectable("camera")) ui.emit(request::Open{{"camera:0"}});
  if (!ImGui::BeginPopup("captures")) return;
  for (const CaptureChoice& choice : ui.status.captures) {
    ImGui::PushID(&choice);
    if (row(choice.label, false, em(20))) ui.emit(request::Open{{choice.source}});
    tooltip(choice.source);
    ImGui::PopID();
  }
  close_on_escape();
  ImGui::EndPopup();
}

void built_in_sources(Context& ui) {
  const auto offer = [&](const std::string& label, const std::string& source) {
    if (ImGui::Selectable(label.c_str())) ui.emit(edit::OpenSources{{SourceSpec::parse(source)}});
  };
  offer("photograph", "sample:");
  offer("3D scene", "scene:");
  for (const std::string& name : pattern_names()) offer(name, "pattern:" + name);
}

}  // namespace

void sources_panel(Context& ui) {
  const std::size_t count = ui.document.sources.size();
  heading(count > 9 ? fmt::format("{} of {}", ui.document.current + 1, count) : "Sources");
  align_right(ImGui::CalcTextSize("Open").x + 2 * ImGui::GetStyle().FramePadding.x);
  if (ImGui::Button("Open")) ui.emit(request::AskForPath{{PathUse::Kind::open_picture}});
  ImGui::Spacing();
  open_sources(ui);
  // It comes before the file's details, whose height changes with the layout.
  if (ui.status.dump) layout_controls(ui, *ui.status.dump);
  if (ui.status.picture && (ui.status.received || ui.document.source().kind == SourceSpec::Kind::file))
    file_details(ui, *ui.status.picture);
  if (ui.status.position && ui.document.source().streams()) {
    ImGui::Spacing();
    heading(ui.status.position->motion.format);
    choose_encoding(ui, name_of(ui.status.source_colour));
  }

  if (!ui.document.preset.inputs.empty()) {
    ImGui::Spacing();
    heading("Inputs");
  }
  for (const auto& [name, source] : ui.document.preset.inputs) {
    text(elided(name + " = " + Path(source.text).filename().string(), ImGui::GetContentRegionAvail().x));
    tooltip(source.text);
  }

  ImGui::Spacing();
  heading("Live");
  live_sources(ui);

  ImGui::Spacing();
  heading("Built in");
  built_in_sources(ui);
}

}  // namespace tt::ui
