#include "app/session/document/document.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "app/common/scene_depth.hpp"
#include "media/sources/numbered_name.hpp"

namespace tt {
namespace {

std::vector<std::string> inputs_of(const Source& source, const Preset& preset) {
  std::vector names{std::string(source_name)};
  if (source.kind == SourceSpec::Kind::scene) names.emplace_back(depth_input);
  for (const auto& input : preset.inputs) names.push_back(input.first);
  return names;
}

/// The last `count` parts of a source's path.
std::string path_end(const Source& source, std::size_t count) {
  if (!source.on_disk()) return source.name.text;
  const std::vector<std::string> parts =
      split(std::filesystem::absolute(source.name.text).lexically_normal().string(), "/");
  return fmt::format("{}", fmt::join(std::span(parts).last(std::min(count, parts.size())), "/"));
}

/// Sources with one label get as many folders as tell their paths apart, and those with one path get their options.
void tell_apart(const std::vector<Source*>& alike) {
  const auto distinct = [&](std::size_t parts) {
    std::set<std::string> ends;
    for (const Source* const source : alike) ends.insert(path_end(*source, parts));
    return ends.size();
  };
  const std::size_t paths = distinct(SIZE_MAX);
  std::size_t parts = 1;
  while (distinct(parts) < paths) ++parts;
  for (Source* const source : alike) {
    if (paths > 1) source->title = path_end(*source, parts);
    if (paths == alike.size()) continue;
    for (const auto& [key, value] : source->name.options) source->title += fmt::format(", {} {}", key, value);
  }
}

}  // namespace

Document Document::of(const std::vector<SourceSpec>& sources, Preset preset, bool filters_received) {
  Document document{.preset = std::move(preset), .filters_received = filters_received};
  for (const SourceSpec& source : sources)
    document.sources.emplace_back(source).filtered = filters_received || source.kind != SourceSpec::Kind::received;
  give_titles(document.sources);
  return document;
}

const Pane* Document::find_pane(int id) const {
  const auto found = std::ranges::find(panes, id, &Pane::id);
  return found == panes.end() ? nullptr : &*found;
}

Preset Document::preset_of(const Pane& pane) const {
  return source_of(pane).filtered ? preset : Preset{{}, preset.inputs};
}

bool Document::filters(const Pane& pane) const {
  return source_of(pane).filtered && !std::ranges::all_of(preset.stack.stages, &Stage::bypassed);
}

bool Document::wants_sheet(const Pane& pane, bool is_array) const {
  const Source& own = source_of(pane);
  if (pane.view.versus != Versus::off || !shown_image(pane).empty()) return false;
  return own.sheet.value_or(is_array && !own.name.options.contains("index") && !filters(pane));
}

std::vector<std::string> Document::images_before(std::size_t place) const {
  std::vector names = inputs_of(source(), preset);
  for (const Stage& stage : std::span(preset.stack.stages).first(place)) names.push_back(stage.name);
  return names;
}

std::vector<std::string> Document::images(const Pane& pane) const {
  std::vector names = inputs_of(source_of(pane), preset);
  for (const Stage& stage : preset.stack.stages) {
    if (source_of(pane).filtered) names.push_back(stage.name);
  }
  if (snapshot.owner) names.emplace_back(snapshot_input);
  if (pane.reference) names.emplace_back(reference_input);
  return names;
}

std::string Document::shown_image(const Pane& pane) const {
  return !pane.image.empty() && std::ranges::count(images(pane), pane.image) > 0 ? pane.image : "";
}

std::string Document::other_image(const Pane& pane) const {
  return std::ranges::count(images(pane), pane.other) > 0 ? pane.other : std::string(source_name);
}

std::string Document::compared_pictures() const { return fmt::format("{}\n{}", source().name.text, scored_against()); }

std::string Document::scored_against() const {
  const std::string other = other_image(pane());
  const std::string reference = other == reference_input ? pane().reference.value_or("").text : "";
  return fmt::format("{}\n{}\n{}", other, reference, other == snapshot_input ? snapshot.content : 0);
}

std::map<std::string, SourceName> Document::needed_inputs(const Pane& pane) const {
  std::map needed = source_of(pane).filtered ? preset.needed_inputs() : std::map<std::string, SourceName>();
  const bool compares = pane.view.versus != Versus::off || (inspection.compares() && pane.id == this->pane().id);
  for (const std::string& name : {pane.image, compares ? pane.other : ""}) {
    if (const auto input = preset.inputs.find(name); input != preset.inputs.end()) needed.insert(*input);
    if (name == reference_input && pane.reference) needed[name] = *pane.reference;
  }
  return needed;
}

Path Document::missing_file() const {
  std::vector<Path> files;
  for (const Stage& stage : preset.stack.stages) {
    if (!stage.bypassed && !stage.filter->file.empty()) files.emplace_back(stage.filter->file);
  }
  for (const auto& input : preset.needed_inputs()) {
    if (Path(input.second.text).is_absolute()) files.emplace_back(input.second.text);  // As a preset's all are.
  }
  const auto missing = std::ranges::find_if(files, [](const Path& file) {
    std::error_code unreadable;
    return !std::filesystem::exists(file, unreadable) && !NumberedName::parse(file);
  });
  return missing != files.end() ? *missing : Path();
}

void give_titles(std::vector<Source>& sources) {
  std::map<std::string, std::vector<Source*>> by_label;
  for (Source& source : sources) by_label[source.title = source.label()].push_back(&source);
  for (const std::vector<Source*>& alike : std::views::values(by_label)) {
    if (alike.size() > 1) tell_apart(alike);
  }
}

}  // namespace tt
