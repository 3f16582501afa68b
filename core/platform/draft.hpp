#pragma once

#include <cstdint>
#include <vector>

#include "core/platform/files.hpp"

namespace tt {

/// A hidden temporary file in the same folder as its target, for atomic writes. The destructor deletes it unless it has
/// been renamed.
class Draft {
 public:
  enum class Kind : std::uint8_t {
    disposable,     ///< If the process is killed, the next process that writes into the folder deletes the file.
    irreplaceable,  ///< If the process is killed, the next such process keeps the file, as `stem.partial.ext`.
  };

  /// Creates an empty temporary file. Throws if `target` exists and is read-only or not a regular file.
  explicit Draft(const Path& target, Kind kind = Kind::disposable);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const Path& path() const { return path_; }

  /// These two give the file its final name. `replace_target` overwrites the target, as `write_file` does, and
  /// `take_free_name` picks an unused name, as `write_new_file` does.
  void replace_target();
  Path take_free_name();

  /// Renames the file to the first unused name of `stem.partial.ext`, `stem.partial-2.ext` and so on.
  Path take_partial_name();

 private:
  bool create(const Path& path);
  void flush() const;

  Path target_;
  Path path_;
  int descriptor_ = -1;  ///< Holds a file lock, which tells other processes that the file is not abandoned.
};

/// Deletes or recovers the temporary files that killed processes left in `folder`. A process does this only once for
/// each folder. Returns a message for each file that was recovered.
std::vector<std::string> clear_abandoned_drafts(const Path& folder);

}  // namespace tt
