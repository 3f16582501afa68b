// `SymmetricBlur` in strips: each source row is blurred once, into a ring of rows that stays in the cache.
#include <algorithm>
#include <array>

#include "kernels/cpu/clones.hpp"
#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

// Just under 4 KiB a row: the largest ring fits a core's second-level cache, and its rows fall into different sets.
constexpr int strip_width = 240;
constexpr int strip_height = 540;  // Tall enough that the rows above and below add little.

/// Pixels whose sums stay in registers over all the taps.
constexpr int block = 8;
static_assert(strip_width % block == 0);

/// `lines[radius + k]` points at the pixels that lie k from those of `sum`. Whole blocks are read and written.
TT_ALSO_FOR("avx2")
void add_lines(const SymmetricBlur& blur, const Rgba* const* lines, Rgba* sum, std::size_t count) {
  // Copies, not casts: a pixel is only half as aligned as a pair.
  using Pair [[gnu::vector_size(2 * sizeof(Rgba))]] = float;
  for (std::size_t first = 0; first < count; first += block) {
    Pair sums[block / 2];
    Pair before;
    Pair after;
    for (int i = 0; i < block / 2; ++i) {
      std::memcpy(&after, lines[blur.radius] + first + 2 * i, sizeof(Pair));
      sums[i] = after * blur.taps[0];
    }
    for (int k = 1; k <= blur.radius; ++k) {
      for (int i = 0; i < block / 2; ++i) {
        std::memcpy(&before, lines[blur.radius - k] + first + 2 * i, sizeof(Pair));
        std::memcpy(&after, lines[blur.radius + k] + first + 2 * i, sizeof(Pair));
        sums[i] += before * blur.taps[k] + after * blur.taps[k];
      }
    }
    for (int i = 0; i < block / 2; ++i) {
      after = sums[i];
      std::memcpy(static_cast<void*>(sum + first + 2 * i), &after, sizeof(Pair));
    }
  }
}

/// `line(k)` points at the pixels that lie k from those of `sum`.
template <class Line>
void convolve(const SymmetricBlur& blur, std::span<Rgba> sum, Line line) {
  std::array<const Rgba*, 2 * SymmetricBlur::max_radius + 1> lines;
  for (int k = -blur.radius; k <= blur.radius; ++k) lines[blur.radius + k] = line(k);
  add_lines(blur, lines.data(), sum.data(), sum.size());
}

void run(const BoundLaunch& launch) {
  const SymmetricBlur& blur = *launch.as<SymmetricBlur>();
  const ImageDesc& desc = launch.out.view.desc;
  const int radius = blur.radius;
  const int across = divide_up(desc.width, strip_width);
  const std::size_t ring_rows = 2 * radius + 1;
  const std::size_t buffer_size = (ring_rows + 1) * strip_width + ring_rows;

  in_parallel(launch, across * divide_up(desc.height, strip_height), buffer_size,
              [&](int strip, std::span<Rgba> buffer) {
                const int left = strip % across * strip_width;
                const int top = strip / across * strip_height;
                const std::size_t width = std::min(strip_width, desc.width - left);
                const std::span line = buffer.subspan(ring_rows * strip_width, width + ring_rows - 1);
                const auto ring = [&](int y) { return buffer.subspan((y + radius) % ring_rows * strip_width, width); };

                for (int y = top - radius; y < std::min(top + strip_height, desc.height) + radius; ++y) {
                  read_row(launch.source(), left - radius, y, line);
                  convolve(blur, ring(y), [&](int k) { return &line[radius + k]; });
                  if (y - radius < top) continue;
                  convolve(blur, line.first(width), [&](int k) { return ring(y - radius + k).data(); });
                  write_row(launch.out, left, y - radius, line.first(width));
                }
              });
}

}  // namespace

const Kernel blur_tiles{"blur_tiles", is<SymmetricBlur>, run};

}  // namespace tt::cpu
