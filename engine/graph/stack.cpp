#include "engine/graph/stack.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "kernels/expression/expression.hpp"
#include "kernels/expression/filter.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/user_filter.hpp"

namespace tt {
namespace {

/// Takes `text` up to its first unescaped `end` off its front, and returns that with the escapes undone.
/// With `skips_brackets`, an `end` within round brackets does not count.
std::string take_until(std::string_view& text, char end, bool skips_brackets = false) {
  std::string taken;
  std::size_t i = 0;
  for (int depth = 0; i < text.size() && (text[i] != end || depth > 0); ++i) {
    if (skips_brackets) depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    taken += text[i];
  }
  text.remove_prefix(std::min(i + 1, text.size()));
  return taken;
}

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos ? ""
                                         : std::string(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
}

bool is_unbuilt(const FilterInfo& filter) { return !filter.file.empty() && !filter.program; }
bool keeps_aside(const Stage& stage, std::string_view key) {
  return is_unbuilt(*stage.filter) && key != stage.filter->params.back().spec.key;
}

Stage with_own_values(std::shared_ptr<const FilterInfo> filter) {
  Stage stage{.filter = std::move(filter)};
  for (const ParamInfo& param : stage.filter->params) stage.values.push_back(param.initial);
  return stage;
}

std::optional<Value> fitted(const ParamInfo& param, const Value& value) try {
  if (std::holds_alternative<std::string>(value) || param.kind == ParamKind::text) return param.parse(to_text(value));
  param.check(value);
  return value;
} catch (const UsageError&) {
  return std::nullopt;
}

std::string escaped(std::string_view plain) {
  std::string text;
  for (const char letter : plain) {
    if (letter == '\\' || letter == ',' || letter == ':') text += '\\';
    text += letter;
  }
  return text;
}

void read_settings(Stage& stage, std::string_view text) {
  std::set<std::string> seen;
  std::vector<std::pair<std::string, std::string>> settings;
  while (!text.empty()) {
    const std::string setting = take_until(text, ',', stage.filter->expression != nullptr);
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      throw UsageError("'{}' is not KEY=VALUE; a decimal point is '.', and spaces split a list's numbers", setting);
    }
    const std::string key = trimmed(setting.substr(0, equals));
    const std::string value = trimmed(setting.substr(equals + 1));
    if (!seen.insert(key).second) throw UsageError("{} is given twice", key);
    if (key == "name") {
      check_name(value);
      stage.name = value;
    } else if (key == "from") {
      stage.from = value;
    } else {
      // An expression comes first, as it decides which other keys there are.
      settings.emplace(key == expression_key ? settings.begin() : settings.end(), key, value);
    }
  }
  for (const auto& [key, value] : settings) stage.set_text(key, value);
}

/// Calls `visit` with each name of an image that the stage holds.
template <class AnyStage, class Visit>
void visit_image_names(AnyStage& stage, Visit visit) {
  visit(stage.from);
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    if (stage.filter->params[i].kind == ParamKind::image) visit(std::get<std::string>(stage.values[i]));
  }
}

}  // namespace

void check_name(std::string_view name) {
  if (name == source_name) throw UsageError("the name '{}' is kept for the stack's own picture", name);
  const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c >= 0x80; };
  if (name.empty() || !std::ranges::all_of(name, allowed)) {
    throw UsageError("'{}' cannot be a name; use letters, digits, '-' and '_'", name);
  }
}

Stage Stage::of(const std::string& filter) {
  // The built-in filters live for ever, so their pointers own nothing.
  return with_own_values(is_kernel_file(filter)
                             ? unbuilt_filter(filter)
                             : std::shared_ptr<const FilterInfo>(std::shared_ptr<void>(), &find_filter(filter)));
}

void Stage::set(std::string_view key, const Value& value) {
  if (keeps_aside(*this, key)) {
    spare[std::string(key)] = value;
    return;
  }
  const std::size_t index = filter->index_of(key);
  const bool is_text = filter->params[index].kind == ParamKind::choice || filter->params[index].kind == ParamKind::text;
  // Some choices, such as a connectivity, are spelt as numbers.
  const Value given = is_text && std::holds_alternative<double>(value) && filter->file.empty() ? to_text(value) : value;
  filter->params[index].check(given);
  if (filter->expression && key == expression_key) {
    rebind(expression_filter(std::get<std::string>(given)));
    spare.clear();
  }
  values[index] = given;
}

void Stage::set_text(std::string_view key, std::string_view text) {
  set(key, keeps_aside(*this, key) ? Value(std::string(text)) : filter->params[filter->index_of(key)].parse(text));
}

void Stage::rebind(std::shared_ptr<const FilterInfo> built) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != filter->params[i].initial) spare[filter->params[i].spec.key] = values[i];
  }
  filter = std::move(built);
  values = with_own_values(filter).values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ParamInfo& param = filter->params[i];
    const auto found = spare.find(param.spec.key);
    const auto value = found != spare.end() ? fitted(param, found->second) : std::nullopt;
    if (!value) continue;
    values[i] = *value;
    spare.erase(found);
  }
}

bool Stage::operator==(const Stage& other) const {
  const bool same_unbuilt = is_unbuilt(*filter) && is_unbuilt(*other.filter) && filter->file == other.filter->file;
  return (filter == other.filter || same_unbuilt || (filter->expression && other.filter->expression)) &&
         std::tie(name, from, bypassed, values, spare) ==
             std::tie(other.name, other.from, other.bypassed, other.values, other.spare);
}

rtc::Target Stage::target(int capability) const {
  rtc::Target target{capability, values.back() == Value("on")};
  for (const auto& [key, value] : spare) target.settings[key] = to_text(value);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ParamInfo& param = filter->params[i];
    if (param.of_build && values[i] != param.initial) target.settings[param.spec.key] = to_text(values[i]);
  }
  return target;
}

bool Stage::needs_build() const {
  if (!filter->program) return !filter->file.empty();
  // The build was given all the values that the stage had no place for then.
  rtc::Target built = filter->program->target;
  const rtc::Target wanted = target(built.capability);
  for (const ParamInfo& param : filter->params) {
    const auto setting = built.settings.find(param.spec.key);
    const std::optional<Value> value = setting != built.settings.end() ? fitted(param, setting->second) : std::nullopt;
    if (value && param.of_build) setting->second = to_text(*value);
    if (value && (!param.of_build || value == param.initial)) built.settings.erase(setting);
  }
  return built != wanted;
}

void build_kernel(Stage& stage, int capability) {
  stage.rebind(build_filter(rtc::KernelSource::read(stage.filter->file), stage.target(capability)));
  try {
    // An answer that does not fit says more than its question.
    const auto is_known = [&](const ParamInfo& param) { return stage.spare.contains(param.spec.key); };
    if (!stage.filter->question.empty())
      std::erase_if(stage.spare,
                    [&](const auto& /*entry*/) { return std::ranges::none_of(stage.filter->params, is_known); });
    for (const auto& [key, value] : stage.spare)
      stage.set(key, stage.filter->params[stage.filter->index_of(key)].parse(to_text(value)));
    if (!stage.filter->question.empty()) throw UsageError("{}", stage.filter->question);
  } catch (const UsageError& error) {
    throw UsageError("{}: {}", stage.name, error.what());
  }
}

Stage parse_stage(std::string_view text) {
  Stage stage = Stage::of(trimmed(take_until(text, ':')));
  try {
    read_settings(stage, text);
    stage.filter->check(stage.values);
  } catch (const UsageError& error) {
    throw UsageError("{}: {}", stage.filter->name, error.what());
  }
  return stage;
}

std::string to_text(const Stage& stage) {
  std::string text = stage.filter->file.empty() ? stage.filter->name : escaped(stage.filter->file);
  char separator = ':';
  const auto add = [&](std::string_view key, const std::string& value) {
    text += fmt::format("{}{}={}", std::exchange(separator, ','), key, escaped(value));
  };
  if (!stage.name.empty() && stage.name != stage.filter->name) add("name", stage.name);
  if (!stage.from.empty()) add("from", stage.from);
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    const ParamInfo& param = stage.filter->params[i];
    if (stage.values[i] != param.initial) add(param.spec.key, to_text(stage.values[i]));
  }
  for (const auto& [key, value] : stage.spare) {
    if (is_unbuilt(*stage.filter)) add(key, to_text(value));
  }
  return text;
}

void Stack::insert(Stage stage, std::size_t place) {
  if (stages.size() == max_stages) throw UsageError("a stack holds at most {} stages", max_stages);
  if (stage.name.empty()) {
    stage.name = stage.filter->name;
    for (int number = 2; find(stage.name) >= 0; ++number) stage.name = fmt::format("{}{}", stage.filter->name, number);
  }
  check_name(stage.name);
  if (find(stage.name) >= 0) throw UsageError("two stages are named '{}'", stage.name);
  stages.insert(stages.begin() + static_cast<std::ptrdiff_t>(place), std::move(stage));
}

void Stack::remove(std::size_t place) {
  const Stage removed = stages.at(place);
  stages.erase(stages.begin() + static_cast<std::ptrdiff_t>(place));
  const std::string before = place == 0 ? std::string(source_name) : stages[place - 1].name;
  const std::string replacement = removed.from.empty() ? before : removed.from;
  for (Stage& stage : stages) {
    visit_image_names(stage, [&](std::string& name) {
      if (name == removed.name) name = replacement;
    });
    if (const auto expression = stage.filter->expression; expression && expression->mentions(removed.name))
      stage.set(expression_key, expression->renamed(removed.name, replacement));
  }
  if (place < stages.size() && stages[place].from.empty()) stages[place].from = removed.from;
}

int Stack::find(std::string_view name) const {
  const auto found = std::ranges::find(stages, name, &Stage::name);
  return found == stages.end() ? -1 : static_cast<int>(found - stages.begin());
}

std::pair<std::size_t, std::string> Stack::find_parameter(std::string_view name) const {
  const std::size_t dot = name.find('.');
  const int place = find(name.substr(0, dot));
  if (dot != std::string_view::npos && place >= 0) return {place, std::string(name.substr(dot + 1))};
  if (stages.empty()) throw UsageError("'{}' names a stage, but the stack is empty", name);
  std::vector<std::string> names(stages.size());
  std::ranges::transform(stages, names.begin(), &Stage::name);
  throw UsageError("'{}' is not STAGE.KEY for a stage of this stack; {}", name, suggest(name.substr(0, dot), names));
}

bool Stack::mentions(std::string_view image) const {
  bool found = false;
  for (const Stage& stage : stages) {
    visit_image_names(stage, [&](const std::string& name) { found = found || name == image; });
    found = found || (stage.filter->expression && stage.filter->expression->mentions(image));
  }
  return found;
}

bool Stack::temporal() const {
  return std::ranges::any_of(stages, [](const Stage& stage) {
    for (std::size_t i = 0; i < stage.values.size() && stage.filter->file.empty(); ++i) {
      if (stage.filter->params[i].gives_image() && !std::get<std::string>(stage.values[i]).empty()) return false;
    }
    return stage.filter->temporal && !stage.bypassed;
  });
}

bool Stack::reads_time() const {
  return std::ranges::any_of(stages, [](const Stage& stage) { return stage.filter->reads_time && !stage.bypassed; });
}

Stack without_bypassed(Stack stack) {
  auto& stages = stack.stages;
  for (std::size_t place = stages.size(); place-- > 0;) {
    // The last stage's `from` chooses the result even when it is bypassed, so a filter that changes nothing stands in.
    if (stages[place].bypassed && place + 1 == stages.size() && !stages[place].from.empty()) {
      const Stage bypassed = std::exchange(stages[place], Stage::of("exposure"));
      std::tie(stages[place].name, stages[place].from) = std::tie(bypassed.name, bypassed.from);
    }
    if (stages[place].bypassed) stack.remove(place);
  }
  return stack;
}

void refuse_findings(const Stack& stack) {
  for (int place = 0; const Stage& stage : stack.stages) {
    const auto report = stage.filter->program && !stage.bypassed ? stage.filter->program->report(place) : std::nullopt;
    if (report && !report->finding.empty()) throw Error("{}: {}", stage.name, report->finding);
    ++place;
  }
}

Stack parse_stack(const std::vector<std::string>& stages) {
  Stack stack;
  for (const std::string& text : stages) stack.add(parse_stage(text));
  return stack;
}

}  // namespace tt
