#pragma once

#include <vector>

#include "core/platform/files.hpp"

namespace tt {

/// What the window's file browser shows of one folder.
struct FolderListing {
  static constexpr std::size_t max_entries = 200'000;

  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  Path asked;                  ///< The path as it was requested. Empty means the working folder.
  Path absolute;               ///< The absolute path, for display.
  std::vector<Entry> entries;  ///< Folders first and then files, each in natural sort order.
  std::string error;           ///< Why some or all of the entries are missing.

  /// Lists a folder. This may be slow on a network drive.
  static FolderListing of(const Path& folder);
};

}  // namespace tt
