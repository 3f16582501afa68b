#pragma once

#include <map>
#include <string>

#include "app/common/tasks.hpp"
#include "core/platform/file_watcher.hpp"
#include "media/picture.hpp"

namespace tt {

/// The pictures that the document needs. They are loaded in the background, and again when their files change.
class Pictures {
 public:
  Pictures(Tasks& tasks, FileWatcher& watcher) : tasks_(tasks), watcher_(watcher) {}

  /// Returns a picture, or null during its initial load, which the first call starts. Throws if it could not be loaded.
  std::shared_ptr<const Picture> get(const SourceName& source);

  /// Returns a picture if it is already in memory, and otherwise null. It never starts a load.
  std::shared_ptr<const Picture> loaded(const SourceName& source) const {
    const auto found = entries_.find(source);
    return found != entries_.end() ? found->second.picture : nullptr;
  }
  bool busy() const { return loading_ > 0; }

  /// Prefetches a picture that may be needed next, if nothing else is loading and the picture is not huge.
  void expect(const SourceName& source);

  /// Returns why `get` returns an older picture than the file now holds, or an empty string.
  std::string read_error(const SourceName& source) const;

  /// Evicts the pictures that have not been requested since the last call. A later request reloads them.
  void drop_unused();

 private:
  struct Entry {
    std::shared_ptr<const Picture> picture;  ///< The last picture that loaded successfully.
    std::string error;                       ///< The error from the last load attempt.
    std::shared_ptr<const FileWatcher::Watch> watch;
    bool loading = false;
    bool used = false;
    bool too_large_to_expect = false;

    bool due() const { return !loading && (watch ? watch->changed() : !picture && error.empty()); }
  };
  void load(const SourceName& source, bool expected);

  Tasks& tasks_;
  FileWatcher& watcher_;
  std::map<SourceName, Entry> entries_;
  int loading_ = 0;
};

}  // namespace tt
