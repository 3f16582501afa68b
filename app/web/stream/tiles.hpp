#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/pixels/format_table.hpp"
#include "core/pixels/region.hpp"
#include "core/pixels/view.hpp"

namespace tt::web {

/// Tracks, for each square tile of a page's canvas, whether it is stale, a lossy copy or an exact copy of the window.
class Tiles {
 public:
  static constexpr int side = 64;

  /// A tile that has not changed for this long is at rest. It is longer than the gaps between the frames of a drag.
  static constexpr double seconds_until_rest = 0.15;

  /// All tiles start out stale.
  explicit Tiles(Size size = {});

  Size size() const { return size_; }

  /// Marks as stale the tiles in which two pictures of this size differ.
  void note_changes(const ImageView& before, const ImageView& after);

  int stale() const;
  bool exact() const;

  /// Returns when the next lossy tile comes to rest, or nothing if there are no lossy tiles.
  std::optional<double> next_rest() const;

  /// Each `take_` function returns rectangles to send and marks them as sent. These two cover all stale tiles.
  std::vector<Region> take_stale_as_exact();
  std::vector<Region> take_stale_as_lossy(double now);

  /// Returns rectangles that cover at most `most` of the lossy tiles that are at rest.
  std::vector<Region> take_rested(double now, int most);

 private:
  enum class State : std::uint8_t { stale, lossy, exact };
  struct Tile {
    State state = State::stale;
    double sent_at = 0;
  };

  /// Returns rectangles, in tile units, that cover the wanted tiles. Runs in a row are merged with equal runs below
  /// them.
  std::vector<Region> blocks_of(const std::function<bool(const Tile&)>& wanted) const;

  /// Sets the tiles in `blocks` to `as`, and returns the blocks in pixels.
  std::vector<Region> mark(std::vector<Region> blocks, Tile as);

  Size size_;
  int columns_;
  int rows_;
  std::vector<Tile> tiles_;
};

}  // namespace tt::web
