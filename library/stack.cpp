#include <algorithm>

#include "core/pixels/exact.hpp"
#include "library/describer.hpp"
#include "library/preset_file.hpp"
#include "library/stack_state.hpp"
#include "media/sources/source.hpp"

namespace texeltap {
namespace {

/// Builds its kernels, and loads the files that `before` does not have.
template <class State>
std::shared_ptr<const State> readied(tt::Preset preset, bool allow_kernels, const State& before = {}) {
  for (tt::Stage& stage : preset.stack.stages) {
    if (stage.filter->file.empty() || stage.bypassed) continue;
    if (!allow_kernels)
      throw tt::Error(
          "the preset names {}, which is code that would run on this machine; if you trust it, allow kernels",
          stage.filter->file);
    if (!stage.needs_build()) continue;
    const tt::CudaStatus cuda = tt::probe_cuda();
    tt::build_kernel(stage, cuda.usable ? cuda.capability : 0);
  }
  auto state = std::make_shared<State>();
  for (const auto& [name, source] : preset.needed_inputs()) {
    const auto known = before.files.find(name);
    try {
      const bool same = known != before.files.end() && known->second.first == source;
      const tt::SourceSpec spec = tt::SourceSpec::parse(source);
      if (spec.captures()) throw tt::Error("the preset would capture {}, which a library never does", source.text);
      state->files[name] = {source, same ? known->second.second : spec.load().frame};
      tt::refuse_rounded(source.text, state->files[name].second);
    } catch (const tt::Error& error) {
      if (!preset.inputs.contains(name)) throw;
      state->unreadable[name] = error.what();
    }
  }
  state->preset = std::move(preset);
  return state;
}

/// The stage's place, and the parameter's in that.
std::pair<int, std::size_t> place_of(const tt::Preset& preset, std::string_view name) {
  const auto [place, key] = preset.stack.find_parameter(name);
  return {place, preset.stack.stages[place].filter->index_of(key)};
}

/// `make` gives the value for a parameter.
tt::Preset with_value(tt::Preset preset, std::string_view name, const auto& make) {
  const auto [place, index] = place_of(preset, name);
  tt::Stage& stage = preset.stack.stages[place];
  stage.set(stage.filter->params[index].spec.key, make(stage.filter->params[index]));
  stage.filter->check(stage.values);
  return preset;
}

Parameter parameter_of(const tt::Stage& stage, const tt::ParamInfo& param, const tt::Value& value) {
  Parameter parameter{fmt::format("{}.{}", stage.name, param.spec.key), param.spec.help, tt::to_text(value)};
  if (param.kind == tt::ParamKind::choice) parameter.choices = param.choices();
  if (const auto* const number = std::get_if<double>(&value)) {
    const tt::Range range = param.spec.slider.low < param.spec.slider.high ? param.spec.slider : param.spec.range;
    std::tie(parameter.number, parameter.low, parameter.high) = std::tie(*number, range.low, range.high);
    parameter.whole = param.kind == tt::ParamKind::integer;
    parameter.logarithmic = param.spec.logarithmic;
  }
  return parameter;
}

}  // namespace

Stack::Stack(const std::vector<std::string>& stages)
    : state_(tt::at_boundary([&] { return readied<State>({tt::parse_stack(stages)}, true); })) {}

Stack Stack::load(const std::string& preset, bool allow_kernels) {
  Stack stack;
  stack.state_ = tt::at_boundary([&] { return readied<State>(tt::load_preset(preset), allow_kernels); });
  return stack;
}

std::string Stack::to_json() const {
  return tt::at_boundary([&] { return tt::to_json(state_->preset, "/"); });
}

Stack Stack::from_json(std::string_view text, bool allow_kernels) {
  Stack stack;
  stack.state_ = tt::at_boundary([&] { return readied<State>(tt::preset_from_json(text, "/"), allow_kernels); });
  return stack;
}

void Stack::set(std::string_view name, double number) {
  const auto make = [&](const tt::ParamInfo& /*param*/) { return tt::Value(number); };
  state_ = tt::at_boundary([&] { return readied(with_value(state_->preset, name, make), true, *state_); });
}

void Stack::set(std::string_view name, std::string_view text) {
  const auto make = [&](const tt::ParamInfo& param) { return param.parse(text); };
  state_ = tt::at_boundary([&] { return readied(with_value(state_->preset, name, make), true, *state_); });
}

Parameter Stack::get(std::string_view name) const {
  return tt::at_boundary([&] {
    const auto [place, index] = place_of(state_->preset, name);
    const tt::Stage& stage = state_->preset.stack.stages[place];
    return parameter_of(stage, stage.filter->params[index], stage.values[index]);
  });
}

void Stack::save(const std::string& path) const {
  tt::at_boundary([&] { tt::write_file(path, tt::to_json(state_->preset, tt::Path(path).parent_path())); });
}

std::vector<std::string> Stack::stages() const {
  std::vector<std::string> texts;
  std::ranges::transform(tt::without_bypassed(state_->preset.stack).stages, std::back_inserter(texts),
                         [](const tt::Stage& stage) { return tt::to_text(stage); });
  return texts;
}

bool Stack::uses_input(std::string_view name) const {
  const tt::Stack& stack = state_->preset.stack;
  return name != tt::source_name && stack.find(name) < 0 && stack.mentions(name);
}

bool Stack::remembers() const { return state_->preset.stack.temporal() || state_->preset.stack.reads_time(); }

std::vector<Parameter> Stack::parameters() const {
  std::vector<Parameter> all;
  for (const tt::Stage& stage : state_->preset.stack.stages) {
    // A kernel file's last one chooses its build.
    const std::size_t count = stage.bypassed ? 0 : stage.values.size() - (stage.filter->file.empty() ? 0 : 1);
    for (std::size_t i = 0; i < count; ++i) {
      if (!stage.filter->params[i].of_build)
        all.push_back(parameter_of(stage, stage.filter->params[i], stage.values[i]));
    }
  }
  return all;
}

}  // namespace texeltap
