// The window settings that persist between runs. docs/window.md gives the file and its format.
#pragma once

#include <functional>
#include <vector>

#include "app/session/document/inspection.hpp"
#include "core/pixels/format_table.hpp"
#include "core/source_name.hpp"

namespace tt {

struct Panels {
  bool sources_open = true;
  bool stack_open = true;
  float sources_width = 11.5F;  ///< The width of the sources panel, in ems.
  float stack_width = 20;
  float tool_share = 0.62F;  ///< The fraction of the stack panel's height that an open tool takes.

  bool operator==(const Panels&) const = default;
};

struct Settings {
  std::vector<SourceName> recent;  ///< Recently opened files and folders, the newest first.
  std::optional<Size> window;
  Panels panels;
  Tool tool = Tool::none;

  /// Puts `source` at the front of `recent`.
  void remember(SourceName source);

  bool operator==(const Settings&) const = default;
};

/// Reads the settings file, which other windows may have written, applies `change` and writes the file back. If the
/// file cannot be read, it throws an `Error` and leaves the file untouched.
Settings change_settings(const std::function<void(Settings&)>& change);

}  // namespace tt
