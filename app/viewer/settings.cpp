#include "app/viewer/settings.hpp"

#include <cstdlib>
#include <mutex>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "engine/preset.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::size_t most_recent = 12;

Path settings_file() { return user_folder("XDG_STATE_HOME", ".local/state") / "settings.json"; }

Settings read_settings(const Path& file) try {
  Settings settings;
  if (!fs::exists(file)) return settings;
  const Json json = Json::parse(read_file(file), nullptr, true, true);
  if (json.at("version") != version)
    throw Error("it has version {}, and this texeltap reads {}", json["version"].dump(), version);
  for (const Json& source : json.value("recent", Json::array()))
    settings.recent.push_back(source_from_json(source, "/"));
  return settings;
} catch (const std::exception& error) {
  throw Error("cannot read {}, so nothing is remembered until it is mended or removed: {}", file.string(),
              error.what());
}

void write_settings(const Path& file, const Settings& settings) {
  Json json{{"version", version}, {"recent", Json::array()}};
  for (const SourceName& source : settings.recent) json["recent"].push_back(to_json(source));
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
