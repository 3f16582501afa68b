#include "app/web/stream/frame_encoder.hpp"

#include <algorithm>
#include <array>

#include "core/pixels/frame.hpp"
#include "media/codecs/codecs.hpp"

namespace tt::web {
namespace {

/// How long a frame may occupy the link. With two under way, that gives 13 a second over a round trip of 100 ms.
constexpr double seconds_per_frame = 0.05;

/// What a tile of a photograph takes as PNG.
constexpr double bytes_per_exact_tile = 1.5 * Tiles::side * Tiles::side;

/// PNG takes about 0.12 ms a tile, and the next input waits for it.
constexpr int most_exact_tiles = 192;
constexpr int most_exact_tiles_in_motion = 32;

struct Grade {
  int quality;
  bool halved;
  double size;  ///< Roughly, for a photograph, relative to the first grade.
};

constexpr std::array<Grade, 9> grades{{{90, false, 1},
                                       {80, false, 0.67},
                                       {65, false, 0.48},
                                       {45, false, 0.36},
                                       {28, false, 0.27},
                                       {60, true, 0.16},
                                       {35, true, 0.11},
                                       {18, true, 0.07},
                                       {8, true, 0.04}}};

Frame at_half_size(const ImageView& from) {
  const int width = from.desc.width;
  const int height = from.desc.height;
  Frame half = Frame::allocate(from.desc.with_size(divide_up(width, 2), divide_up(height, 2)));
  const ImageView to = half.view();
  const auto mean = [](std::uint32_t a, std::uint32_t b) { return (a & b) + (((a ^ b) & 0xFEFEFEFE) >> 1); };
  for (int y = 0; y < height; y += 2) {
    const auto* const upper = from.row<std::uint32_t>(y);
    const auto* const lower = from.row<std::uint32_t>(std::min(y + 1, height - 1));
    for (int x = 0; x < width; x += 2) {
      const int right = std::min(x + 1, width - 1);
      to.row<std::uint32_t>(y / 2)[x / 2] = mean(mean(upper[x], upper[right]), mean(lower[x], lower[right]));
    }
  }
  return half;
}

ImageView part_of(const ImageView& view, const Region& region) {
  return view.part(region.x, region.y, region.width, region.height);
}

}  // namespace

void FrameEncoder::show(Screen screen) {
  const Size size{screen.pixels.desc.width, screen.pixels.desc.height};
  if (size == tiles_.size()) {
    tiles_.note_changes(screen_.pixels, screen.pixels);
  } else {
    tiles_ = Tiles(size);
  }
  screen_ = std::move(screen);
}

std::vector<Patch> FrameEncoder::encode(double now, double bytes_per_second) {
  const double budget = bytes_per_second * seconds_per_frame;
  const auto affordable = [](double bytes, int most) {
    return static_cast<int>(std::min<double>(bytes / bytes_per_exact_tile, most));
  };
  std::vector<Patch> patches;
  const int stale = tiles_.stale();
  // A small change, such as a lit button or a number, would only flicker if it came twice.
  if (stale <= affordable(budget, most_exact_tiles_in_motion)) {
    add_exact(patches, tiles_.take_stale_as_exact());
  } else {
    add_lossy(patches, tiles_.take_stale_as_lossy(now), budget);
  }
  const bool moving = !patches.empty() && patches[0].lossy;
  const int rested =
      moving ? affordable(budget / 8, most_exact_tiles_in_motion) : affordable(2 * budget, most_exact_tiles);
  add_exact(patches, tiles_.take_rested(now, std::max(rested, 1)));
  return patches;
}

void FrameEncoder::add_lossy(std::vector<Patch>& patches, const std::vector<Region>& regions, double budget) {
  double pixels = 0;
  for (const Region& region : regions) pixels += static_cast<double>(region.pixels());
  const Grade& grade = *std::find_if(grades.begin(), grades.end() - 1, [&](const Grade& candidate) {
    return pixels * bytes_per_pixel_ * candidate.size <= budget;
  });
  double bytes = 0;
  for (const Region& region : regions) {
    const ImageView part = part_of(screen_.pixels, region);
    const Frame half = grade.halved ? at_half_size(part) : Frame{};
    patches.push_back({region, true, encode_draft_jpeg(grade.halved ? half.view() : part, grade.quality)});
    bytes += static_cast<double>(patches.back().bytes.size());
  }
  bytes_per_pixel_ = (bytes_per_pixel_ + bytes / pixels / grade.size) / 2;
}

void FrameEncoder::add_exact(std::vector<Patch>& patches, const std::vector<Region>& regions) const {
  for (const Region& region : regions)
    patches.push_back({region, false, encode_png({part_of(screen_.pixels, region)})});
}

}  // namespace tt::web
