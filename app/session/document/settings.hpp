// What the window remembers from one start to the next. docs/window.md gives the file and its format.
#pragma once

#include <functional>
#include <vector>

#include "app/session/document/inspection.hpp"
#include "core/format_table.hpp"
#include "core/source_name.hpp"

namespace tt {

struct Panels {
  bool sources_open = true;
  bool stack_open = true;
  float sources_width = 11.5F;  ///< In ems.
  float stack_width = 20;
  float tool_share = 0.62F;  ///< Of the stack panel's height, while a tool is open.

  bool operator==(const Panels&) const = default;
};

struct Settings {
  std::vector<SourceName> recent;  ///< Files and folders, the newest first.
  std::optional<Size> window;
  Panels panels;
  Tool tool = Tool::none;

  /// Puts `source` first.
  void remember(SourceName source);

  bool operator==(const Settings&) const = default;
};

/// Reads the file, which other windows may have written, makes the change and writes it back. Throws an `Error`, and
/// leaves the file alone, if it cannot be read.
Settings change_settings(const std::function<void(Settings&)>& change);

}  // namespace tt
