#include "app/session/document/settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/platform/files.hpp"
#include "engine/graph/preset.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::size_t most_recent = 12;

Path settings_file() { return state_folder() / "settings.json"; }

void read_layout(const Json& json, Settings& settings) {
  if (json.contains("window")) settings.window = parse_size(json["window"].get<std::string>());
  const Json saved = json.value("panels", Json::object());
  Panels& panels = settings.panels;
  panels = {saved.value("sources_open", panels.sources_open), saved.value("stack_open", panels.stack_open),
            std::clamp(saved.value("sources_width", panels.sources_width), 8.0F, 200.0F),
            std::clamp(saved.value("stack_width", panels.stack_width), 16.0F, 200.0F),
            std::clamp(saved.value("tool_share", panels.tool_share), 0.2F, 0.9F)};
  settings.tool = static_cast<Tool>(place_among("tool", saved.value("tool", ""), tool_names));
}

Settings read_settings(const Path& file) try {
  Settings settings;
  if (!fs::exists(file)) return settings;
  const Json json = Json::parse(read_file(file), nullptr, true, true);
  if (json.at("version") != version)
    throw Error("it has version {}, and this texeltap reads {}", json["version"].dump(), version);
  for (const Json& source : json.value("recent", Json::array()))
    settings.recent.push_back(source_from_json(source, "/"));
  read_layout(json, settings);
  return settings;
} catch (const std::exception& error) {
  throw Error("cannot read {}, so no settings are saved until it is fixed or removed: {}", file.string(), error.what());
}

void write_settings(const Path& file, const Settings& settings) {
  Json json{{"version", version}, {"recent", Json::array()}};
  for (const SourceName& source : settings.recent) json["recent"].push_back(to_json(source));
  if (settings.window) json["window"] = fmt::format("{}x{}", settings.window->width, settings.window->height);
  const Panels& panels = settings.panels;
  json["panels"] = {
      {"sources_open", panels.sources_open},          {"stack_open", panels.stack_open},
      {"sources_width", widen(panels.sources_width)}, {"stack_width", widen(panels.stack_width)},
      {"tool_share", widen(panels.tool_share)},       {"tool", tool_names.at(static_cast<int>(settings.tool))}};
  std::error_code named_by_write_file;
  fs::create_directories(file.parent_path(), named_by_write_file);
  write_file(file, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace

void Settings::remember(SourceName source) {
  source.text = real_path(source.text).string();
  std::erase_if(recent, [&](const SourceName& other) { return other.text == source.text; });
  recent.insert(recent.begin(), std::move(source));
  if (recent.size() > most_recent) recent.resize(most_recent);
}

Settings change_settings(const std::function<void(Settings&)>& change) {
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  const Path file = settings_file();
  const Settings before = read_settings(file);
  Settings after = before;
  change(after);
  if (after != before) write_settings(file, after);
  return after;
}

}  // namespace tt
