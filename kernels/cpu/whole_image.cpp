// The passes that have no reference kernel.
#include <algorithm>
#include <array>
#include <vector>

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

void count_tones(const BoundLaunch& launch) {
  const CountTones& count = *launch.as<CountTones>();
  const int width = count.tiles.width;
  in_parallel(
      launch, launch.out.view.desc.height, std::max(width, ToneTiles::bins), [&](int row, std::span<Rgba> buffer) {
        std::array<std::array<int, 4>, ToneTiles::bins> counts{};
        const CountTones::Band band = count.band(row);
        for (int y = band.top; y < band.bottom; ++y) {
          read_row(launch.source(), band.left, y, buffer.first(width));
          for (int i = 0; i < 4 * width; ++i) {
            const float tone = lane_of(count.tiles.tones(buffer[i / 4]), i % 4);
            if (!std::isnan(tone)) ++counts[ToneTiles::bin_of(tone)][i % 4];
          }
        }
        std::ranges::transform(counts, buffer.begin(), [](const auto& n) {
          return each(Rgba{0, 1, 2, 3}, [&](float lane) { return static_cast<float>(n[static_cast<int>(lane)]); });
        });
        write_row(launch.out, 0, row, buffer.first(ToneTiles::bins));
      });
}

/// Floods out from each strong pixel.
void follow_edges(const BoundLaunch& launch) {
  constexpr unsigned char weak = 1;
  constexpr unsigned char strong = 255;
  const ImageView& in = launch.source().view;
  const int width = in.desc.width;
  const int pitch = width + 2;  // An empty frame around the image spares the flood its checks.
  std::vector<unsigned char> marks(static_cast<std::size_t>(pitch) * (in.desc.height + 2));
  for (int y = 0; y < in.desc.height; ++y) std::copy_n(in.row<unsigned char>(y), width, &marks[(y + 1) * pitch + 1]);

  std::vector<int> open;
  for (int start = 0; start < std::ssize(marks); ++start) {
    if (marks[start] == strong) open.push_back(start);
    while (!open.empty()) {
      const int here = open.back();
      open.pop_back();
      for (int i = 0; i < 9; ++i) {
        const int next = here + (i / 3 - 1) * pitch + i % 3 - 1;
        if (marks[next] != weak) continue;
        marks[next] = strong;
        open.push_back(next);
      }
    }
  }
  in_parallel(launch, in.desc.height, width, [&](int y, std::span<Rgba> row) {
    for (int x = 0; x < width; ++x) row[x] = splat(marks[(y + 1) * pitch + x + 1] == strong ? 1 : 0);
    write_row(launch.out, 0, y, row);
  });
}

}  // namespace

const Kernel tone_counts{"tone_counts", is<CountTones>, count_tones, true};
const Kernel edge_flood{"edge_flood", is<FollowEdges>, follow_edges, true};

}  // namespace tt::cpu
