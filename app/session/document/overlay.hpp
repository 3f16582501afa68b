#pragma once

#include <string>
#include <vector>

#include "core/source_name.hpp"
#include "interop/share/role.hpp"

namespace tt {

/// Something that is drawn over a source: a file, another source, or what a program has sent for it.
struct Overlay {
  static constexpr std::size_t most_on_a_source = 8;

  Role role = Role::mask;
  SourceName source;
  std::string on;                  ///< Set if a program sent it as an overlay: the name of the picture that it gave.
  std::vector<std::string> names;  ///< Of a mask's classes, unless its sender gives them.
  bool visible = true;
  bool outline = false;  ///< Of a mask.
  double opacity = 0.5;  ///< Of a filled mask or a heat map.
  double scale = 1;      ///< Of flow's arrows.

  bool same_content(const Overlay& other) const { return source == other.source && on == other.on; }
  bool operator==(const Overlay&) const = default;
};

}  // namespace tt
