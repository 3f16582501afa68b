#pragma once

#include <map>
#include <set>

#include "app/common/tasks.hpp"
#include "core/platform/file_watcher.hpp"
#include "engine/graph/stack.hpp"

namespace tt {

struct KernelsState {
  bool loading = false;                ///< Whether the first build of an enabled stage is still in progress.
  std::string blocker;                 ///< Why an enabled stage has no build.
  std::string error;                   ///< Why a stage is running a build that is older than its file.
  std::vector<std::string> unallowed;  ///< The kernel files that are waiting for the user's consent.
  bool operator==(const KernelsState&) const = default;
};

/// Builds the kernel files of a stack in the background, and again when they or their includes change. A file that has
/// not been allowed is not even read.
class KernelFiles {
 public:
  /// The file watcher's interval, which is short enough to add little to the compile time.
  static constexpr std::chrono::milliseconds watch_interval{6};

  KernelFiles(Tasks& tasks, FileWatcher& watcher) : tasks_(tasks), watcher_(watcher) {}

  /// Returns the stack bound to the newest builds, or nothing if it already uses them.
  std::optional<Stack> update(const Stack& stack);

  /// Returns the build state of the stack last passed to `update`.
  const KernelsState& state() const { return state_; }

  /// Drops the builds that no `update` has asked for since the last call.
  void drop_unused();

  int capability = 0;      ///< The compute capability to compile for, as in `rtc::Target`.
  std::set<Path> allowed;  ///< The canonical paths of the kernel files that may be compiled and run.

 private:
  using Key = std::pair<std::string, rtc::Target>;
  struct Entry {
    std::shared_ptr<const FilterInfo> filter;  ///< The last successful build.
    std::string error;                         ///< The error from the last build attempt.
    std::vector<std::shared_ptr<const FileWatcher::Watch>> watches;
    bool building = false;
    bool used = false;
  };

  void build(const Key& key);
  void note(const Stage& stage, const Entry& entry);

  Tasks& tasks_;
  FileWatcher& watcher_;
  std::map<Key, Entry> entries_;
  KernelsState state_;
};

}  // namespace tt
