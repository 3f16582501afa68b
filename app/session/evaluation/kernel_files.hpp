#pragma once

#include <map>
#include <set>

#include "app/common/tasks.hpp"
#include "core/file_watcher.hpp"
#include "engine/graph/stack.hpp"

namespace tt {

struct KernelsState {
  bool loading = false;                ///< A stage that is to run has its first build under way.
  std::string blocker;                 ///< Why a stage that is to run has no build.
  std::string error;                   ///< Why one runs an older build than its file holds.
  std::vector<std::string> unallowed;  ///< Files that wait for the user's word.
  bool operator==(const KernelsState&) const = default;
};

/// Builds the kernel files of a stack in the background, and again when they or their includes change. A file that has
/// not been allowed is not even read.
class KernelFiles {
 public:
  /// A watcher at this interval adds little to a compiler's time.
  static constexpr std::chrono::milliseconds watch_interval{6};

  KernelFiles(Tasks& tasks, FileWatcher& watcher) : tasks_(tasks), watcher_(watcher) {}

  /// Gives the stack with the newest builds, if it has others now.
  std::optional<Stack> update(const Stack& stack);

  /// Of the stack that `update` was given last.
  const KernelsState& state() const { return state_; }

  /// Drops the builds that no `update` has asked for since the last call.
  void drop_unused();

  int capability = 0;      ///< As in `rtc::Target`.
  std::set<Path> allowed;  ///< Real paths.

 private:
  using Key = std::pair<std::string, rtc::Target>;
  struct Entry {
    std::shared_ptr<const FilterInfo> filter;  ///< The last good one.
    std::string error;                         ///< Of the last try.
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
