#pragma once

#include <string>
#include <vector>

#include "core/source_name.hpp"
#include "interop/share/role.hpp"

namespace tt {

/// A layer that is drawn over a source. Its data comes from a file, another source, or a connected program.
struct Overlay {
  static constexpr std::size_t most_on_a_source = 8;

  Role role = Role::mask;
  SourceName source;
  std::string on;  ///< If a program sent this as an overlay, the name of the picture that it was sent for.
  std::vector<std::string> names;  ///< A mask's class names, used unless its sender supplies them.
  bool visible = true;
  bool outline = false;  ///< Whether a mask is drawn as outlines.
  double opacity = 0.5;  ///< The opacity of a filled mask or a heat map.
  double scale = 1;      ///< The scale of optical flow arrows.

  bool same_content(const Overlay& other) const { return source == other.source && on == other.on; }
  bool operator==(const Overlay&) const = default;
};

}  // namespace tt
