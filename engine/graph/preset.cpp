#include "engine/graph/preset.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/embedded.hpp"
#include "kernels/expression/filter.hpp"
#include "kernels/user/user_filter.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::size_t max_size = 1 << 20;
constexpr int max_nesting = 8;
constexpr std::string_view builtin_folder = "assets/presets/";

/// JSON holds only UTF-8, and a path may be any bytes but 0. In one that is not UTF-8, each byte over 127 is written as
/// a 0 and two hexadecimal digits.
std::string path_as_json(const std::string& path) try {
  std::ignore = Json(path).dump();
  return path;
} catch (const Json::type_error&) {
  std::string text;
  for (const unsigned char byte : path)
    text += byte < 128 ? std::string(1, static_cast<char>(byte)) : fmt::format("{}{:02X}", '\0', byte);
  return text;
}

std::string path_from_json(std::string text) {
  for (std::size_t at = 0; (at = text.find('\0', at)) != std::string::npos; ++at) {
    unsigned char byte = 0;
    std::from_chars(&text[at + 1], &text[std::min(at + 3, text.size())], byte, 16);
    if (byte < 128) throw Error("a path holds a character 0");
    text.replace(at, 3, 1, static_cast<char>(byte));
  }
  return text;
}

/// Whether this is `pattern:noise` or the like. A file of that name wins.
bool is_generated(const std::string& source, const Path& folder) {
  const std::size_t end = source.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  std::error_code unreadable;
  return end != std::string::npos && source[end] == ':' && !fs::exists(folder / source, unreadable);
}

void check_keys(const Json& object, const std::vector<std::string>& known, std::string_view what) {
  if (!object.is_object()) throw Error("{} must be a JSON object, not {}", what, object.type_name());
  for (const auto& item : object.items()) {
    if (std::ranges::count(known, item.key()) == 0) {
      throw Error("unknown key '{}' in {}; {}", item.key(), what, suggest(item.key(), known));
    }
  }
}

/// The member, which must be of the same JSON type as `otherwise`.
Json member(const Json& object, const std::string& key, const Json& otherwise) {
  const Json value = object.contains(key) ? object[key] : otherwise;
  if (value.type() != otherwise.type()) {
    throw Error("'{}' must be a JSON {}, not {}", key, otherwise.type_name(), value.type_name());
  }
  return value;
}

Value to_value(const Json& json, const std::string& key) {
  const auto is_row = [](const Json& row) { return row.is_array() && std::ranges::all_of(row, &Json::is_number); };
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (is_row(json)) return NumberRows{json.get<std::vector<double>>()};
  if (json.is_array() && std::ranges::all_of(json, is_row)) return json.get<NumberRows>();
  throw Error("{} must be a number, a text or rows of numbers", key);
}

std::string resolved(const Path& folder, const std::string& file) {
  return (real_path(folder) / path_from_json(file)).lexically_normal().string();
}

/// Calls `visit` with each path that the stage's parameters hold.
template <class AnyStage, class Visit>
void visit_paths(AnyStage& stage, Visit visit) {
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    auto* const path = std::get_if<std::string>(&stage.values[i]);
    if (stage.filter->params[i].kind == ParamKind::file && !path->empty()) visit(*path);
  }
}

Stage to_stage(const Json& json, const Path& folder) {
  check_keys(json, {"filter", "name", "from", "bypassed", "params"}, "a stage");
  if (!json.contains("filter")) throw Error("it names no filter");
  const std::string filter = member(json, "filter", "");
  Stage stage = Stage::of(is_kernel_file(filter) ? resolved(folder, filter) : filter);
  stage.name = member(json, "name", "");
  stage.from = member(json, "from", "");
  stage.bypassed = member(json, "bypassed", false);
  const Json params = member(json, "params", Json::object());
  // An expression comes first, as it decides which other keys there are.
  if (const std::string key(expression_key); params.contains(key)) stage.set(key, to_value(params[key], key));
  for (const auto& item : params.items()) stage.set(item.key(), to_value(item.value(), item.key()));
  visit_paths(stage, [&](std::string& path) { path = resolved(folder, path); });
  return stage;
}

Json parse(std::string_view text) {
  if (text.size() > max_size) throw Error("a preset is at most {} MiB", max_size >> 20);
  const auto limit_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > max_nesting) throw Error("a preset nests at most {} deep", max_nesting);
    return true;
  };
  try {
    return Json::parse(text, limit_nesting, true, true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error("it is not JSON in UTF-8: {}", message.substr(message.find("] ") + 2));
  }
}

}  // namespace

std::map<std::string, SourceName> Preset::needed_inputs() const {
  auto needed = inputs;
  std::erase_if(needed, [&](const auto& input) { return !stack.mentions(input.first); });
  for (const Stage& stage : stack.stages) {
    if (!stage.bypassed) visit_paths(stage, [&](const std::string& path) { needed[file_input(path)] = path; });
  }
  return needed;
}

Json to_json(const Value& value) {
  const auto* number = std::get_if<double>(&value);
  if (number != nullptr && *number == std::trunc(*number) && std::abs(*number) < 1e15)
    return static_cast<long long>(*number);
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json to_json(const SourceName& source) {
  Json json{{"source", path_as_json(source.text)}};
  for (const auto& [key, value] : source.options) json[key] = value;
  return source.options.empty() ? json["source"] : json;
}

SourceName source_from_json(const Json& json, const Path& folder) {
  const Json object = json.is_object() ? json : Json{{"source", json}};
  if (!object.contains("source")) throw Error("an input has no 'source'");
  const std::string text = member(object, "source", "");
  SourceName source = is_generated(text, folder) ? path_from_json(text) : resolved(folder, text);
  for (const auto& item : object.items()) {
    if (item.key() == "source") continue;
    source.options[item.key()] =
        item.value().is_number() ? item.value().dump() : member(object, item.key(), "").get<std::string>();
  }
  return source;
}

Path relative_to(const Path& folder, const Path& file) {
  return (real_path(file.parent_path()) / file.filename()).lexically_proximate(real_path(folder));
}

std::string to_json(const Preset& preset, const Path& folder) {
  return to_json_naming(preset, [&](const Path& file) { return relative_to(folder, file).string(); });
}

std::string to_json_naming(const Preset& preset, const std::function<std::string(const Path&)>& name_of) {
  Json json{{"version", version}};
  for (auto [name, source] : preset.inputs) {
    if (!is_generated(source.text, {})) source.text = name_of(source.text);
    json["inputs"][name] = to_json(source);
  }
  json["stages"] = Json::array();
  for (Stage stage : preset.stack.stages) {
    visit_paths(stage, [&](std::string& path) { path = path_as_json(name_of(path)); });
    Json entry{{"filter", stage.filter->file.empty() ? stage.filter->name : path_as_json(name_of(stage.filter->file))},
               {"name", stage.name}};
    if (!stage.from.empty()) entry["from"] = stage.from;
    if (stage.bypassed) entry["bypassed"] = true;
    for (std::size_t i = 0; i < stage.values.size(); ++i) {
      const ParamInfo& param = stage.filter->params[i];
      if (!param.of_build || stage.values[i] != param.initial)
        entry["params"][param.spec.key] = to_json(stage.values[i]);
    }
    for (const auto& [key, value] : stage.spare) {
      if (!stage.filter->program) entry["params"][key] = to_json(value);
    }
    json["stages"].push_back(entry);
  }
  try {
    return json.dump(2) + '\n';
  } catch (const Json::type_error&) {
    throw Error("a preset cannot hold a name that is not UTF-8");
  }
}

Preset preset_from_json(std::string_view text, const Path& folder) {
  const Json json = parse(text);
  if (!json.is_object() || !json.contains("version")) throw Error("it is not a preset: it has no \"version\"");
  if (json["version"] != version) {
    throw Error("it has version {}, and this texeltap reads version {}", json["version"].dump(), version);
  }
  check_keys(json, {"version", "inputs", "stages"}, "the preset");

  Preset preset;
  const Json inputs = member(json, "inputs", Json::object());
  for (const auto& item : inputs.items()) {
    check_name(item.key());
    preset.inputs[item.key()] = source_from_json(item.value(), folder);
  }
  for (const Json& entry : member(json, "stages", Json::array())) {
    try {
      preset.stack.add(to_stage(entry, folder));
    } catch (const Error& error) {
      throw Error("stage {}: {}", preset.stack.stages.size() + 1, error.what());
    }
  }
  return preset;
}

std::vector<std::string> builtin_preset_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(builtin_folder)) names.push_back(Path(file.path).stem().string());
  }
  return names;
}

Preset builtin_preset(std::string_view name) {
  return preset_from_json(embedded(fmt::format("{}{}.json", builtin_folder, name)), {});
}

}  // namespace tt
