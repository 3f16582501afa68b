#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/viewer/tasks.hpp"
#include "core/frame.hpp"

namespace tt {

/// The pictures that the document needs, loaded in the background.
class Pictures {
 public:
  explicit Pictures(Tasks& tasks) : tasks_(tasks) {}

  /// Null while it is loading, which the first call starts. Throws if it could not be loaded.
  const Frame* get(const std::string& source);

  /// Drops all that nobody has asked for since the last call. Asking again reads it afresh.
  void drop_unused();

 private:
  struct Entry {
    std::optional<Frame> frame;
    std::string error;
    bool loading = false;
    bool used = false;
  };
  void load(const std::string& source);

  Tasks& tasks_;
  std::map<std::string, Entry> entries_;
  int loading_ = 0;
};

}  // namespace tt
