#include "app/session/output/recovery.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "app/session/document/document_json.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr double seconds_between_saves = 0.3;

Path recovery_folder() { return state_folder() / "recovery"; }

std::string own_ending() { return fmt::format("-{}.json", getpid()); }

Document document_in(const Path& file) try {
  return document_from_json(Json::parse(read_file(file)));
} catch (const std::exception& error) {
  throw Error("cannot read {}, which a window left behind; fix or remove it: {}", file.string(), error.what());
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

  /// Unlike `write_file`'s, this draft has a known name, so one that a crash or a restart cuts short is removed too.
  void write(std::string_view text) const {
    const Handle<std::FILE*, std::fclose> draft(std::fopen(draft_path().c_str(), "wbe"));
    const bool written = draft && std::fwrite(text.data(), 1, text.size(), draft.get()) == text.size() &&
                         std::fflush(draft.get()) == 0 && fdatasync(fileno(draft.get())) == 0;
    if (!written) throw Error("cannot write {}: {}", draft_path().string(), std::strerror(errno));
    fs::rename(draft_path(), path);
  }

  void remove() const {
    std::error_code stays;
    fs::remove(path, stays);
    fs::remove(draft_path(), stays);
    fs::remove(lock_path(), stays);
  }

  const Path path;

 private:
  Path draft_path() const { return Path(path).replace_extension(".part"); }
  Path lock_path() const { return Path(path).replace_extension(".lock"); }

  int descriptor_;
};

void Recovery::look_for_orphan(bool restarted) {
  std::error_code none;
  std::vector<std::pair<fs::file_time_type, Path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(recovery_folder(), none)) {
    const Path& path = entry.path();
    if (path.extension() == ".json") files.emplace_back(entry.last_write_time(none), path);
  }
  std::ranges::sort(files, std::greater());
  for (const auto& [time, path] : files) {
    const auto file = std::make_shared<LockedFile>(path);
    if (!file->try_lock() || !fs::exists(path, none)) continue;
    if (restarted && path.string().ends_with(own_ending())) {  // A restart keeps the process's number.
      own_->file = file;
      continue;
    }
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
  tasks_.start([this, own = own_, kept = document](const std::stop_token& /*stop*/) {
    return [this, failure = save(*own, kept)] {
      writing_ = false;
      note_outcome(failure);
    };
  });
}

void Recovery::save_now(const Document& document) {
  if (!broken_) note_outcome(save(*own_, document));
  changed_ = true;  // An older save may still be under way.
}

std::string Recovery::save(Own& own, const Document& document) try {
  const std::lock_guard lock(own.mutex);
  std::shared_ptr<LockedFile>& file = own.file;
  if (!file) {
    fs::create_directories(recovery_folder());
    file = std::make_shared<LockedFile>(
        recovery_folder() /
        fmt::format("{}{}", std::chrono::system_clock::now().time_since_epoch().count(), own_ending()));
    if (!file->try_lock()) throw Error("cannot lock a file in {}", recovery_folder().string());
  }
  file->write(workspace_text(document));
  return {};
} catch (const std::exception& error) {
  return message_of(error);
}

void Recovery::note_outcome(const std::string& failure) {
  if (!failure.empty() && !std::exchange(broken_, true))
    failed_(fmt::format("This window's work cannot be restored after a crash: {}", failure));
}

void Recovery::discard_own() {
  if (own_->file) own_->file->remove();
}

}  // namespace tt
