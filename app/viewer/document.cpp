#include "app/viewer/document.hpp"

#include <algorithm>
#include <set>

#include "app/viewer/scene.hpp"
#include "core/error.hpp"
#include "media/numbered_name.hpp"

namespace tt {
namespace {

constexpr std::size_t max_undo_steps = 1000;

std::size_t place_of(const Preset& preset, const std::string& stage) {
  const int place = preset.stack.find(stage);
  if (place < 0) throw Error("there is no longer a stage named '{}'", stage);
  return place;
}

Stage& stage_of(Preset& preset, const std::string& stage) { return preset.stack.stages[place_of(preset, stage)]; }

// Edits of the preset, which can be undone.

void change(Preset& preset, const edit::AddStage& add) {
  Stage stage = Stage::of(add.filter);
  for (const ParamInfo& param : stage.filter->params) {
    if (param.kind == ParamKind::image && !param.spec.optional) stage.set(param.spec.key, std::string(source_name));
  }
  preset.stack.add(stage);
}

void change(Preset& preset, const edit::DuplicateStage& duplicate) {
  Stage copy = stage_of(preset, duplicate.stage);
  copy.name.clear();
  copy.from.clear();
  preset.stack.insert(copy, place_of(preset, duplicate.stage) + 1);
}

void change(Preset& preset, const edit::ResetStage& reset) {
  Stage& stage = stage_of(preset, reset.stage);
  for (const ParamInfo& param : stage.filter->params) {
    if (!param.gives_image()) stage.set(param.spec.key, param.initial);
  }
}

void change(Preset& preset, const edit::MoveStage& move) {
  auto& stages = preset.stack.stages;
  const Stage stage = stage_of(preset, move.stage);
  std::erase(stages, stage);
  preset.stack.insert(stage, std::min(move.place, stages.size()));
}

void change(Preset& preset, const edit::SetValue& set) {
  Stage& stage = stage_of(preset, set.stage);
  stage.set(set.key, set.value);
}

void change(Preset& preset, const edit::TypeValue& typed) {
  Stage& stage = stage_of(preset, typed.stage);
  stage.set(typed.key, stage.filter->params[stage.filter->index_of(typed.key)].parse(typed.text));
  stage.filter->check(stage.values);
}

void change(Preset& preset, const edit::UseSource& use) {
  if (Stage& stage = stage_of(preset, use.stage);
      stage.filter->params[stage.filter->index_of(use.key)].kind == ParamKind::file) {
    stage.set(use.key, use.source.text);
    return;
  }
  const auto known = std::ranges::find_if(preset.inputs, [&](const auto& input) { return input.second == use.source; });
  std::string name = known == preset.inputs.end() ? "input" : known->first;
  for (int number = 2; known == preset.inputs.end() && (preset.inputs.contains(name) || preset.stack.find(name) >= 0);
       ++number) {
    name = fmt::format("input{}", number);
  }
  preset.inputs[name] = use.source;
  stage_of(preset, use.stage).set(use.key, name);
}

void change(Preset& preset, const edit::Relocate& relocate) {
  const auto name_of = [&](const Path& file) {
    return std::filesystem::absolute(file == relocate.from ? relocate.to : file).string();
  };
  preset = preset_from_json(to_json_naming(preset, name_of), "/");
}

void change(Preset& preset, const edit::RemoveStage& remove) { preset.stack.remove(place_of(preset, remove.stage)); }
void change(Preset& preset, const edit::Bypass& bypass) { stage_of(preset, bypass.stage).bypassed = bypass.bypassed; }
void change(Preset& preset, const edit::SetFrom& set) { stage_of(preset, set.stage).from = set.image; }
void change(Preset& preset, const edit::LoadPreset& load) { preset = load.preset; }

template <class PresetEdit>
  requires requires(Preset preset, PresetEdit edit) { change(preset, edit); }
void change(Document& document, const PresetEdit& edit) {
  Preset changed = document.preset;
  change(changed, edit);
  document.demo = false;
  if (changed == document.preset) return;

  int gesture = 0;
  if constexpr (requires { edit.gesture; }) gesture = edit.gesture;
  if constexpr (requires { edit.key; }) document.edited_stage = edit.stage;
  if (gesture == 0 || gesture != document.gesture) document.undo.push_back(std::move(document.preset));
  if (document.undo.size() > max_undo_steps) document.undo.erase(document.undo.begin());
  document.redo.clear();
  document.preset = std::move(changed);
  document.gesture = gesture;
}

// The other edits.

void step_back(Document& document, std::vector<Preset>& from, std::vector<Preset>& to) {
  if (from.empty()) return;
  to.push_back(std::exchange(document.preset, std::move(from.back())));
  from.pop_back();
  document.gesture = 0;
}

void change(Document& document, const edit::Undo& /*undo*/) { step_back(document, document.undo, document.redo); }
void change(Document& document, const edit::Redo& /*redo*/) { step_back(document, document.redo, document.undo); }
void change(Document& document, const edit::Rebind& rebind) { document.preset.stack = rebind.stack; }
void change(Document& document, const edit::SetView& set) { document.view = set.view; }
void change(Document& document, const edit::Play& play) { document.playing = play.playing; }
void change(Document& document, const edit::Loop& loop) { document.loop = loop.loop; }
void change(Document& document, const edit::SetSpeed& set) { document.speed = set.speed; }

void change(Document& document, const edit::SetInspection& set) { document.inspection = set.inspection; }

void change(Document& document, const edit::SetSnapshot& set) {
  document.snapshot = set.frame;
  document.inspection.other = snapshot_input;
}

void change(Document& document, const edit::SetReference& set) {
  document.inspection.reference = set.source;
  document.inspection.other = reference_input;
  if (document.inspection.tool != Tool::tune) document.inspection.tool = Tool::compare;
}

void change(Document& document, const edit::OpenSources& open) {
  auto& sources = document.sources;
  std::set<SourceName> known;
  for (const SourceSpec& source : sources) known.insert(source.name);
  for (const SourceSpec& source : open.sources) {
    if (known.insert(source.name).second) sources.push_back(source);
    if (!source.built_in() && std::exchange(document.demo, false)) document.preset.stack = {};
  }
  if (open.shows_first && !open.sources.empty())
    document.current = std::ranges::find(sources, open.sources[0]) - sources.begin();
}

void change(Document& document, const edit::Restore& restore) {
  const Document& left = restore.document;
  change(document, edit::OpenSources{left.sources});
  change(document, edit::OpenSources{{left.source()}});
  change(document, edit::LoadPreset{left.preset});
  document.view = left.view;
  document.inspection = left.inspection;
}

void change(Document& document, const edit::SelectSource& select) {
  document.current = std::min(select.place, document.sources.size() - 1);
}

void change(Document& document, const edit::SetReadOption& set) {
  SourceName name = document.source().name;
  if (set.key != "index") name.options.erase("index");  // The file may now have fewer parts.
  name.options[set.key] = set.value;
  if (set.value.empty()) name.options.erase(set.key);
  document.sources[document.current] = SourceSpec::parse(name);
}

void change(Document& document, const edit::CloseSource& close) {
  auto& sources = document.sources;
  if (sources.size() < 2 || close.place >= sources.size()) return;
  sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(close.place));
  if (document.current > close.place || document.current == sources.size()) --document.current;
}

void change(Document& document, const edit::ForgetSource& forget) {
  Preset preset = document.preset;
  std::erase_if(preset.inputs, [&](const auto& input) { return input.second.text == forget.text; });
  change(document, edit::LoadPreset{preset});
  if (document.inspection.reference.value_or("").text == forget.text) document.inspection.reference.reset();
  for (std::size_t place = document.sources.size(); place-- > 0;) {
    if (document.sources[place].name.text != forget.text) continue;
    if (document.sources.size() == 1) document.sources.push_back(SourceSpec::parse("sample:"));
    change(document, edit::CloseSource{place});
  }
}

}  // namespace

std::vector<std::string> Document::images_before(std::size_t place) const {
  std::vector names{std::string(source_name)};
  if (source().kind == SourceSpec::Kind::scene) names.emplace_back(Scene::depth_name);
  for (const auto& input : preset.inputs) names.push_back(input.first);
  for (const Stage& stage : std::span(preset.stack.stages).first(place)) names.push_back(stage.name);
  return names;
}

std::vector<std::string> Document::images() const {
  std::vector names = images_before(preset.stack.stages.size());
  if (snapshot.owner) names.emplace_back(snapshot_input);
  if (inspection.reference) names.emplace_back(reference_input);
  return names;
}

std::string Document::shown_image() const {
  return !inspection.image.empty() && std::ranges::count(images(), inspection.image) > 0 ? inspection.image : "";
}

std::string Document::compared_pictures() const {
  const std::string other = other_image();
  const std::string reference = other == reference_input ? inspection.reference.value_or("").text : "";
  return fmt::format("{}\n{}\n{}\n{}", source().name.text, other, reference,
                     other == snapshot_input ? snapshot.content : 0);
}

std::string Document::other_image() const {
  return std::ranges::count(images(), inspection.other) > 0 ? inspection.other : std::string(source_name);
}

std::map<std::string, SourceName> Document::needed_inputs() const {
  std::map needed = preset.needed_inputs();
  const bool compares = view.versus != Versus::off || inspection.compares();
  for (const std::string& name : {inspection.image, compares ? inspection.other : ""}) {
    if (const auto input = preset.inputs.find(name); input != preset.inputs.end()) needed.insert(*input);
    if (name == reference_input && inspection.reference) needed[name] = *inspection.reference;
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

void apply_edit(Document& document, const Edit& edit) {
  std::visit([&](const auto& one) { change(document, one); }, edit);
}

}  // namespace tt
