#include "app/session/document/edit.hpp"

#include <algorithm>

#include "app/session/document/workspace_edits.hpp"
#include "core/error.hpp"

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
  for (std::size_t i = 0; i < stage.values.size(); ++i) {  // Resetting an expression drops the parameters after it.
    if (const ParamInfo param = stage.filter->params[i]; !param.gives_image()) stage.set(param.spec.key, param.initial);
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
  stage.set_text(typed.key, typed.text);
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
  // Adding a stage or loading a preset is asking for the stack.
  const bool adds = std::is_same_v<PresetEdit, edit::AddStage> || std::is_same_v<PresetEdit, edit::LoadPreset>;
  if (adds && !changed.stack.stages.empty()) active_source(document).filtered = true;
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

// The other edits. Those of sources and panes are in workspace_edits.cpp.

void step_back(Document& document, std::vector<Preset>& from, std::vector<Preset>& to) {
  if (from.empty()) return;
  to.push_back(std::exchange(document.preset, std::move(from.back())));
  from.pop_back();
  document.gesture = 0;
}

void change(Document& document, const edit::Undo& /*undo*/) { step_back(document, document.undo, document.redo); }
void change(Document& document, const edit::Redo& /*redo*/) { step_back(document, document.redo, document.undo); }
void change(Document& document, const edit::Rebind& rebind) { document.preset.stack = rebind.stack; }
void change(Document& document, const edit::Play& play) { document.playing = play.playing; }
void change(Document& document, const edit::Loop& loop) { document.loop = loop.loop; }
void change(Document& document, const edit::SetSpeed& set) { document.speed = set.speed; }

void change(Document& document, const edit::SetInspection& set) { document.inspection = set.inspection; }

void change(Document& document, const edit::SetSnapshot& set) {
  document.snapshot = set.frame;
  active_pane(document).other = snapshot_input;
}

void change(Document& document, const edit::SetReference& set) {
  active_pane(document).reference = set.source;
  active_pane(document).other = reference_input;
  if (document.inspection.tool != Tool::tune) document.inspection.tool = Tool::compare;
}

void change(Document& document, const edit::Restore& restore) {
  const bool was_demo = document.demo;
  change(document, edit::LoadPreset{restore.document.preset});
  if (was_demo) document.sources.clear();
  take_workspace(document, restore.document);
  document.inspection = restore.document.inspection;
  document.playing = restore.document.playing;
  document.loop = restore.document.loop;
  document.speed = restore.document.speed;
}

void change(Document& document, const edit::ForgetSource& forget) {
  Preset preset = document.preset;
  std::erase_if(preset.inputs, [&](const auto& input) { return input.second.text == forget.text; });
  const bool filtered = document.source().filtered;
  change(document, edit::LoadPreset{preset});
  active_source(document).filtered = filtered;
  forget_source(document, forget.text);
}

}  // namespace

void apply_edit(Document& document, const Edit& edit) {
  std::visit([&](const auto& one) { change(document, one); }, edit);
}

}  // namespace tt
