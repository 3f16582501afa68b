#include "app/viewer/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr double seconds_between_saves = 0.3;

Path recovery_folder() { return user_folder("XDG_STATE_HOME", ".local/state") / "recovery"; }

Json absolute_json(const SourceSpec& source) {
  return to_json(source.on_disk() ? SourceName{real_path(source.name.text).string(), source.name.options}
                                  : source.name);
}

std::string text_of(const Document& document) {
  const View& view = document.view;
  Json json{{"version", version},
            {"current", document.current},
            {"preset", Json::parse(to_json(document.preset, recovery_folder()))},
            {"view", {{"fit", view.fit}, {"zoom", view.zoom}, {"x", view.centre.x}, {"y", view.centre.y}}},
            {"probes", Json::array()}};
  for (const SourceSpec& source : document.sources) json["sources"].push_back(absolute_json(source));
  for (const Pixel probe : document.inspection.probes) json["probes"].push_back({probe.x, probe.y});
  if (const auto& reference = document.inspection.reference)
    json["reference"] = absolute_json(SourceSpec::parse(*reference));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Document document_in(const Path& file) try {
  const Json json = Json::parse(read_file(file));
  if (json.at("version") != version)
    throw Error("it has version {}, and this texeltap reads {}", json["version"].dump(), version);
  Document document{.current = json.at("current"),
                    .preset = preset_from_json(json.at("preset").dump(), file.parent_path())};
  for (const Json& source : json.at("sources"))
    document.sources.push_back(SourceSpec::parse(source_from_json(source, "/")));
  if (document.current >= document.sources.size()) throw Error("it has no source number {}", document.current);
  const Json& view = json.at("view");
  if (view.at("fit") == false) {
    document.view = View{}.placed(std::clamp<double>(view.at("zoom"), View::min_zoom, View::max_zoom),
                                  {std::clamp<double>(view.at("x"), 0, 1), std::clamp<double>(view.at("y"), 0, 1)});
  }
  for (const Json& probe : json.at("probes")) document.inspection.probes.push_back({probe.at(0), probe.at(1)});
  if (json.contains("reference")) document.inspection.reference = source_from_json(json["reference"], "/");
  return document;
} catch (const std::exception& error) {
  throw Error("cannot read {}, which a window left behind; mend or remove it: {}", file.string(), error.what());
}

}  // namespace

/// The lock is on a file beside the document, as that is replaced at each save. It ends with the process.
class Recovery::LockedFile {
 public:
  explicit LockedFile(Path document)
      : path(std::move(document)), descriptor_(open(lock_path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {}
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile() { close(descriptor_); }

  bool try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

  void remove() const {
    std::error_code stays;
    fs::remove(path, stays);
    fs::remove(lock_path(), stays);
  }

  const Path path;

 private:
  Path lock_path() const { return Path(path).replace_extension(".lock"); }

  int descriptor_;
};

void Recovery::look_for_orphan() {
  std::error_code none;
  std::vector<std::pair<fs::file_time_type, Path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(recovery_folder(), none)) {
    const Path& path = entry.path();
    if (path.extension() == ".json" && !path.filename().string().starts_with('.'))
      files.emplace_back(entry.last_write_time(none), path);
  }
  std::ranges::sort(files, std::greater());
  for (const auto& [time, path] : files) {
    const auto file = std::make_shared<LockedFile>(path);
    if (!file->try_lock() || !fs::exists(path, none)) continue;
    orphan_ = document_in(path);
    orphan_file_ = file;
    return;
  }
}

void Recovery::drop_orphan() {
  if (orphan_file_) std::exchange(orphan_file_, nullptr)->remove();
  orphan_.reset();
}

void Recovery::update(const Document& document, double now) {
  if (!unsaved() || writing_ || now - written_at_ < seconds_between_saves) return;
  changed_ = false;
  writing_ = true;
  written_at_ = now;
  const Document kept{document.sources, document.current, document.preset, document.view, document.inspection};
  tasks_.start([this, kept, file = own_](const std::stop_token& /*stop*/) mutable {
    std::string failure;
    try {
      if (!file) {
        fs::create_directories(recovery_folder());
        const auto now = std::chrono::system_clock::now().time_since_epoch().count();
        file = std::make_shared<LockedFile>(recovery_folder() / fmt::format("{}-{}.json", now, getpid()));
        if (!file->try_lock()) throw Error("cannot lock a file in {}", recovery_folder().string());
      }
      write_file(file->path, text_of(kept));
    } catch (const std::exception& error) {
      failure = message_of(error);
    }
    return [this, file, failure] {
      own_ = file;
      writing_ = false;
      broken_ = !failure.empty();
      if (broken_) failed_(fmt::format("This window's work cannot be restored after a crash: {}", failure));
    };
  });
}

void Recovery::discard_own() {
  if (own_) own_->remove();
}

}  // namespace tt
