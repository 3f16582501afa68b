#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tt {

/// In the order of `Colormap::Map`.
inline constexpr std::array<std::string_view, 6> palette_names{"viridis", "inferno",   "plasma",
                                                               "turbo",   "diverging", "categorical"};

/// How a source's values become the screen's colours. A value times 2^stops is black at `low` and white at `high`.
struct Display {
  enum class Range : std::uint8_t {
    usual,  ///< The sender's if it gives one, automatic for labels and for data that leaves 0..1, and otherwise 0..1.
    fixed,
    automatic,  ///< It follows the image.
  };
  static constexpr int diverging = 4;
  static constexpr int categorical = 5;

  int channel = -1;  ///< One alone, or all.
  double stops = 0;
  Range range = Range::usual;
  double low = 0;
  double high = 1;
  int palette = -1;          ///< A place in `palette_names`, for false colour.
  bool marks = true;         ///< On NaN and infinity.
  bool clipping = false;     ///< Marks on values that the range cuts off.
  bool tile_ranges = false;  ///< Each tile of a contact sheet spans its own values.

  bool automatic() const { return range == Range::automatic; }
  bool operator==(const Display&) const = default;
};

}  // namespace tt
