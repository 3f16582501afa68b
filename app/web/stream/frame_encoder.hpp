#pragma once

#include <memory>
#include <string>

#include "app/web/stream/tiles.hpp"

namespace tt::web {

/// One rendered frame of the window.
struct Screen {
  ImageView pixels;  ///< Three 8-bit channels, padded to four.
  std::shared_ptr<const void> owner;
  double input_time = 0;  ///< The `Input::time` of the last input that this frame reflects.
};

/// An encoded image that fills a rectangle of the page's canvas. A JPEG may have half the rectangle's resolution.
struct Patch {
  Region region;
  bool lossy = false;
  std::string bytes;
};

/// Chooses and encodes the patches that bring one page's canvas up to date with the window. Changing regions are sent
/// as JPEG, and small or static regions as PNG.
class FrameEncoder {
 public:
  void show(Screen screen);
  const Screen& screen() const { return screen_; }

  /// Returns when `encode` will next produce patches, unless the window changes first, or nothing once the canvas is
  /// exact.
  std::optional<double> next_due() const { return tiles_.stale() > 0 ? 0 : tiles_.next_rest(); }

  /// Encodes one frame's patches, sized to suit the connection's throughput.
  std::vector<Patch> encode(double now, double bytes_per_second);

  /// Whether the canvas will match the window exactly once it has received all patches so far.
  bool exact() const { return tiles_.exact(); }

 private:
  void add_lossy(std::vector<Patch>& patches, const std::vector<Region>& regions, double budget);
  void add_exact(std::vector<Patch>& patches, const std::vector<Region>& regions) const;

  Screen screen_;
  Tiles tiles_;
  /// The recent compressed size of the window's content at the best quality, measured or estimated.
  double bytes_per_pixel_ = 0.25;
};

}  // namespace tt::web
