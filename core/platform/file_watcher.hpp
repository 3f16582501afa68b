#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/platform/files.hpp"

namespace tt {

/// Detects changes to files by polling. Unlike inotify, polling also detects a replaced folder, a retargeted symbolic
/// link, and a write from another machine.
class FileWatcher {
 public:
  class Watch {
   public:
    explicit Watch(Path path);
    bool changed() const { return changed_; }

   private:
    friend class FileWatcher;
    using Stamp = std::array<long long, 4>;
    Stamp stamp() const;
    bool look();

    Path path_;
    Stamp first_ = stamp();
    Stamp last_ = first_;
    int unsettled_looks_ = 0;
    std::atomic<bool> changed_ = false;
  };

  /// `wake` is called on another thread when a watched file has changed.
  explicit FileWatcher(std::function<void()> wake, std::chrono::milliseconds interval = std::chrono::milliseconds(100));

  /// Starts watching a file, for as long as the returned pointer is held. Call it before reading the file. It is
  /// thread-safe.
  std::shared_ptr<const Watch> watch(const Path& path);

 private:
  void serve(const std::stop_token& stop);

  std::function<void()> wake_;
  std::chrono::milliseconds interval_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::vector<std::weak_ptr<Watch>> watches_;
  std::jthread thread_;
};

}  // namespace tt
