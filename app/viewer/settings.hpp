// What the window remembers from one start to the next. docs/window.md gives the file and its format.
#pragma once

#include <functional>
#include <vector>

#include "core/source_name.hpp"

namespace tt {

struct Settings {
  std::vector<SourceName> recent;  ///< Files and folders, the newest first.

  /// Puts `source` first.
  void remember(SourceName source);

  bool operator==(const Settings&) const = default;
};

/// Reads the file, which other windows may have written, makes the change and writes it back. Throws an `Error`, and
/// leaves the file alone, if it cannot be read.
Settings change_settings(const std::function<void(Settings&)>& change);

}  // namespace tt
