#pragma once

#include <memory>
#include <string>

#include "app/web/stream/tiles.hpp"

namespace tt::web {

/// The window as it was drawn.
struct Screen {
  ImageView pixels;  ///< Three channels of 8 bits, stored as four.
  std::shared_ptr<const void> owner;
  double input_time = 0;  ///< `Input::time` of the last input that it takes into account.
};

/// A file that fills a rectangle of the canvas. A JPEG may have half the rectangle's resolution.
struct Patch {
  Region region;
  bool lossy = false;
  std::string bytes;
};

/// Decides what brings one page's canvas closer to the window, and encodes that: as JPEG what is changing, and as PNG
/// what is small or at rest.
class FrameEncoder {
 public:
  void show(Screen screen);
  const Screen& screen() const { return screen_; }

  /// When `encode` will next give something, unless the window changes first. Nothing once the canvas is exact.
  std::optional<double> next_due() const { return tiles_.stale() > 0 ? 0 : tiles_.next_rest(); }

  /// One frame's patches, of a size that suits the link.
  std::vector<Patch> encode(double now, double bytes_per_second);

  /// Whether the canvas equals the window once it has all patches so far.
  bool exact() const { return tiles_.exact(); }

 private:
  void add_lossy(std::vector<Patch>& patches, const std::vector<Region>& regions, double budget);
  void add_exact(std::vector<Patch>& patches, const std::vector<Region>& regions) const;

  Screen screen_;
  Tiles tiles_;
  double bytes_per_pixel_ = 0.25;  ///< What the window's content lately took, or would have, at the best quality.
};

}  // namespace tt::web
