#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/pixels/region.hpp"

namespace tt {

/// The open tool tab. Only the measurements that are on display are computed.
enum class Tool : std::uint8_t { none, inspect, compare, tune, profile };

inline constexpr std::array<std::string_view, 5> tool_names{"", "Inspect", "Compare", "Tune", "Profile"};

struct Line {
  Pixel from;
  Pixel to;
  bool operator==(const Line&) const = default;
};

/// The open tool and its region, line and pixel probes. The tool acts on the active pane.
struct Inspection {
  static constexpr std::size_t max_probes = 16;

  Tool tool = Tool::none;
  std::optional<Region> region;
  std::optional<Line> line;
  std::vector<Pixel> probes;
  bool logarithmic_bins = false;
  bool stop_on_nan = false;

  bool compares() const { return tool == Tool::compare || tool == Tool::tune; }

  /// Removes the probe at `pixel` if there is one. Otherwise it adds one, replacing the oldest if the list is full.
  void toggle_probe(Pixel pixel) {
    if (std::erase(probes, pixel) > 0) return;
    if (probes.size() >= max_probes) probes.erase(probes.begin());
    probes.push_back(pixel);
    tool = Tool::inspect;
  }

  bool operator==(const Inspection&) const = default;
};

}  // namespace tt
