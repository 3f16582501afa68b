#pragma once

#include <cstdint>

#include "core/files.hpp"

namespace tt {

/// A file that is being written beside its target. It is removed unless it is given a name.
class Draft {
 public:
  enum class Kind : std::uint8_t {
    hidden,   ///< If its process is killed, the next process that writes into that folder removes it.
    visible,  ///< For what cannot be made again. It has a partial name, and keeps that if its process is killed.
  };

  /// Makes it empty. Throws if the target is a file that must not be replaced.
  explicit Draft(const Path& target, Kind kind = Kind::hidden);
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
  bool rename_if_free(const Path& to);

  Path target_;
  Kind kind_;
  Path path_;
  int descriptor_ = -1;  ///< Holds a lock, which tells other processes that the file is not abandoned.
  bool named_ = false;
};

}  // namespace tt
