#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tt {

/// The names of the colour maps, in the order of `Colormap::Map`.
inline constexpr std::array<std::string_view, 6> palette_names{"viridis", "inferno",   "plasma",
                                                               "turbo",   "diverging", "categorical"};

/// How a source's values map to screen colours. After multiplying by 2^stops, `low` is black and `high` is white.
struct Display {
  enum class Range : std::uint8_t {
    /// The default: the sender's range if it gives one, automatic for labels and for data outside 0..1, and otherwise
    /// 0..1.
    usual,
    fixed,
    automatic,  ///< The range follows the image's values.
  };
  static constexpr int diverging = 4;
  static constexpr int categorical = 5;

  int channel = -1;  ///< The single channel to show, or -1 for all channels.
  double stops = 0;
  Range range = Range::usual;
  double low = 0;
  double high = 1;
  int palette = -1;          ///< The false-colour map as an index into `palette_names`, or -1 for none.
  bool marks = true;         ///< Whether NaN and infinite values are highlighted.
  bool clipping = false;     ///< Whether values clipped by the range are highlighted.
  bool tile_ranges = false;  ///< Whether each tile of a contact sheet is normalised to its own range.

  bool automatic() const { return range == Range::automatic; }
  bool operator==(const Display&) const = default;
};

}  // namespace tt
