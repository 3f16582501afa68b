#include "core/platform/file_watcher.hpp"

#include <sys/stat.h>

#include <utility>

namespace tt {
namespace {

/// A file that is still being written is given this many looks to come to rest.
constexpr int most_unsettled_looks = 5;

}  // namespace

FileWatcher::Watch::Watch(Path path) : path_(std::move(path)) {}

// A pipe counts as absent, as it cannot be read a second time.
FileWatcher::Watch::Stamp FileWatcher::Watch::stamp() const {
  struct stat status{};
  if (stat(path_.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {static_cast<long long>(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool FileWatcher::Watch::look() {
  if (changed_) return false;
  const Stamp now = stamp();
  const bool at_rest = std::exchange(last_, now) == now;
  changed_ = now != first_ && (at_rest || ++unsettled_looks_ > most_unsettled_looks);
  return changed_;
}

FileWatcher::FileWatcher(std::function<void()> wake, std::chrono::milliseconds interval)
    : wake_(std::move(wake)), interval_(interval), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

std::shared_ptr<const FileWatcher::Watch> FileWatcher::watch(const Path& path) {
  auto made = std::make_shared<Watch>(path);
  const std::lock_guard lock(mutex_);
  watches_.push_back(made);
  added_.notify_one();
  return made;
}

void FileWatcher::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [&] { return !watches_.empty(); }) && !stop.stop_requested()) {
    added_.wait_for(lock, stop, interval_, [] { return false; });
    std::erase_if(watches_, [](const auto& watch) { return watch.expired(); });
    const auto watches = watches_;
    lock.unlock();
    for (const auto& weak : watches) {
      if (const auto watch = weak.lock(); watch && watch->look()) wake_();
    }
    lock.lock();
  }
}

}  // namespace tt
