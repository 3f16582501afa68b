#include "core/platform/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <random>
#include <set>

#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// Eight hexadecimal digits follow and then, if it is irreplaceable, its target's name.
constexpr std::string_view hidden_prefix = ".texeltap-draft-";
constexpr std::size_t longest_kept_name = 200;

Path with_mark(const Path& target, const std::string& mark) {
  return target.parent_path() / (target.stem().string() + mark + target.extension().string());
}

Path partial_name(const Path& target, int number) {
  return with_mark(target, number == 1 ? ".partial" : fmt::format(".partial-{}", number));
}

/// Some file systems lack the flag: most have hard links instead, and on the rest a look beforehand has to do.
bool rename_if_free(const Path& from, const Path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno == EINVAL && link(from.c_str(), to.c_str()) == 0) {
    unlink(from.c_str());
    return true;
  }
  if (std::error_code absent; errno == EEXIST || fs::exists(fs::symlink_status(to, absent))) return false;
  if (std::rename(from.c_str(), to.c_str()) != 0) fail_on_file("write", to);
  return true;
}

Path rename_to_partial(const Path& draft, const Path& target) {
  int number = 1;
  while (!rename_if_free(draft, partial_name(target, number))) ++number;
  return partial_name(target, number);
}

}  // namespace

std::vector<std::string> clear_abandoned_drafts(const Path& folder) {
  static std::mutex mutex;
  static std::set<Path> seen;
  if (const std::lock_guard lock(mutex); !seen.insert(real_path(folder)).second) return {};
  std::vector<std::string> messages;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    const Path& draft = entry->path();
    const std::string name = draft.filename().string();
    if (!name.starts_with(hidden_prefix)) continue;
    const Handle<std::FILE*, std::fclose> file(std::fopen(draft.c_str(), "r+e"));
    if (!file || flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0) continue;
    const std::string target = name.substr(std::min(hidden_prefix.size() + 8, name.size()));
    if (target.empty() || entry->file_size(unreadable) == 0) {
      unlink(draft.c_str());
    } else if (access(draft.parent_path().c_str(), W_OK) == 0) {
      messages.push_back(
          fmt::format("{} holds a recording that was cut off", rename_to_partial(draft, folder / target).string()));
    }
  }
  return messages;
}

Draft::Draft(const Path& target, Kind kind) : target_(target) {
  if (std::error_code absent; fs::exists(target, absent)) {
    if (!fs::is_regular_file(target)) throw Error("cannot write {}: it is not a regular file", target.string());
    if (access(target.c_str(), W_OK) != 0) fail_on_file("write", target);
    if (fs::is_symlink(target)) target_ = fs::canonical(target);
  }
  clear_abandoned_drafts(target_.parent_path());
  std::string kept = kind == Kind::irreplaceable ? target_.filename().string() : "";
  kept.erase(0, kept.size() - std::min(kept.size(), longest_kept_name));
  while (!create(target_.parent_path() / fmt::format("{}{:08x}{}", hidden_prefix, std::random_device{}(), kept)))
    continue;
}

Draft::~Draft() {
  unlink(path_.c_str());
  close(descriptor_);
}

/// False if the name is taken, or if another process took the file for abandoned before it was locked.
bool Draft::create(const Path& path) {
  path_ = path;
  descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0 && errno == EEXIST) return false;
  if (descriptor_ < 0) fail_on_file("write", target_);
  flock(descriptor_, LOCK_EX);
  if (access(path.c_str(), F_OK) == 0) return true;
  close(descriptor_);
  return false;
}

void Draft::flush() const {
  if (fdatasync(descriptor_) != 0) fail_on_file("write", target_);
}

void Draft::replace_target() {
  flush();
  std::error_code absent;
  if (const fs::file_status old = fs::status(target_, absent); fs::exists(old))
    fs::permissions(path_, old.permissions(), absent);
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail_on_file("write", target_);
}

Path Draft::take_free_name() {
  flush();
  Path name = target_;
  for (int number = 2; !rename_if_free(path_, name); ++number) name = with_mark(target_, fmt::format("-{}", number));
  return name;
}

Path Draft::take_partial_name() {
  flush();
  return rename_to_partial(path_, target_);
}

}  // namespace tt
