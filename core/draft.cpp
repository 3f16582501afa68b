#include "core/draft.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <random>
#include <set>

#include "core/error.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hidden_prefix = ".texeltap-draft-";

Path with_mark(const Path& target, const std::string& mark) {
  return target.parent_path() / (target.stem().string() + mark + target.extension().string());
}

Path partial_name(const Path& target, int number) {
  return with_mark(target, number == 1 ? ".partial" : fmt::format(".partial-{}", number));
}

/// Looks at each folder once in a process's life.
void remove_abandoned_drafts(const Path& folder) {
  static std::mutex mutex;
  static std::set<Path> seen;
  if (const std::lock_guard lock(mutex); !seen.insert(folder).second) return;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    if (!entry->path().filename().string().starts_with(hidden_prefix)) continue;
    const int descriptor = open(entry->path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) continue;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(entry->path().c_str());
    close(descriptor);
  }
}

}  // namespace

Draft::Draft(const Path& target, Kind kind) : target_(target), kind_(kind) {
  if (std::error_code absent; fs::exists(target, absent)) {
    if (!fs::is_regular_file(target)) throw Error("cannot write {}: it is not a regular file", target.string());
    if (access(target.c_str(), W_OK) != 0) fail_on_file("write", target);
    if (fs::is_symlink(target)) target_ = fs::canonical(target);
  }
  remove_abandoned_drafts(target_.parent_path());
  const auto name = [&](int number) {
    return kind == Kind::visible
               ? partial_name(target_, number)
               : target_.parent_path() / fmt::format("{}{:08x}", hidden_prefix, std::random_device{}());
  };
  for (int number = 1; !create(name(number));) ++number;
}

Draft::~Draft() {
  if (!named_) unlink(path_.c_str());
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

/// Some file systems lack the flag: most have hard links instead, and on the rest a look beforehand has to do.
bool Draft::rename_if_free(const Path& to) {
  if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return named_ = true;
  if (errno == EINVAL && link(path_.c_str(), to.c_str()) == 0) return true;
  if (std::error_code absent; errno == EEXIST || fs::exists(fs::symlink_status(to, absent))) return false;
  if (std::rename(path_.c_str(), to.c_str()) != 0) fail_on_file("write", to);
  return named_ = true;
}

void Draft::replace_target() {
  flush();
  std::error_code absent;
  if (const fs::file_status old = fs::status(target_, absent); fs::exists(old))
    fs::permissions(path_, old.permissions(), absent);
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail_on_file("write", target_);
  named_ = true;
}

Path Draft::take_free_name() {
  flush();
  Path name = target_;
  for (int number = 2; !rename_if_free(name); ++number) name = with_mark(target_, fmt::format("-{}", number));
  return name;
}

Path Draft::take_partial_name() {
  if (kind_ == Kind::visible) {
    named_ = true;
    return path_;
  }
  flush();
  int number = 1;
  while (!rename_if_free(partial_name(target_, number))) ++number;
  return partial_name(target_, number);
}

}  // namespace tt
