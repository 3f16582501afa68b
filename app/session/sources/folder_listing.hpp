#pragma once

#include <vector>

#include "core/files.hpp"

namespace tt {

/// What the window's file browser shows of one folder.
struct FolderListing {
  static constexpr std::size_t max_entries = 200'000;

  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  Path asked;                  ///< As it was asked for. Empty is the working folder.
  Path absolute;               ///< The same, for the user to read.
  std::vector<Entry> entries;  ///< Folders first, each kind in natural order.
  std::string error;           ///< Why some or all are missing.

  /// It may take long on a network drive.
  static FolderListing of(const Path& folder);
};

}  // namespace tt
