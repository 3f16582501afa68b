#pragma once

#include <map>
#include <string>

#include "app/common/tasks.hpp"
#include "core/file_watcher.hpp"
#include "media/picture.hpp"

namespace tt {

/// The pictures that the document needs. They are loaded in the background, and again when their files change.
class Pictures {
 public:
  Pictures(Tasks& tasks, FileWatcher& watcher) : tasks_(tasks), watcher_(watcher) {}

  /// Null while it is first loading, which the first call starts. Throws if it could not be loaded.
  std::shared_ptr<const Picture> get(const SourceName& source);

  /// Null unless it is in memory. It loads nothing.
  std::shared_ptr<const Picture> loaded(const SourceName& source) const {
    const auto found = entries_.find(source);
    return found != entries_.end() ? found->second.picture : nullptr;
  }
  bool busy() const { return loading_ > 0; }

  /// Loads a picture that may be wanted next, if nothing else is loading and it is not huge.
  void expect(const SourceName& source);

  /// Why `get` gives an older picture than the file holds, if it does.
  std::string read_error(const SourceName& source) const;

  /// Drops all that nobody has asked for since the last call. Asking again reads it afresh.
  void drop_unused();

 private:
  struct Entry {
    std::shared_ptr<const Picture> picture;  ///< The last good one.
    std::string error;                       ///< Of the last try.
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
