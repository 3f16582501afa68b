#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"

namespace tt {

/// A file under a hidden name beside its target. It is removed unless it is given a name.
class Draft {
 public:
  enum class Kind : std::uint8_t {
    disposable,     ///< If its process is killed, the next one that writes into that folder removes it.
    irreplaceable,  ///< That one gives it a partial name instead.
  };

  /// Makes it empty. Throws if the target is a file that must not be replaced.
  explicit Draft(const Path& target, Kind kind = Kind::disposable);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const Path& path() const { return path_; }

  /// As `write_file` and `write_new_file` name their files.
  void replace_target();
  Path take_free_name();

  /// Takes the first free one of `stem.partial.ext`, `stem.partial-2.ext`...
  Path take_partial_name();

 private:
  bool create(const Path& path);
  void flush() const;

  Path target_;
  Path path_;
  int descriptor_ = -1;  ///< Holds a lock, which tells other processes that the file is not abandoned.
};

/// Deals with the drafts of killed processes, once for each folder in a process's life. Returns a message about each
/// that it has kept.
std::vector<std::string> clear_abandoned_drafts(const Path& folder);

}  // namespace tt
