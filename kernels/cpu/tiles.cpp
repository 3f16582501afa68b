// Gathers with many reads, on tiles that are converted once.
#include <algorithm>
#include <array>

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

constexpr int side = 32;

/// The filter's own function, reading a tile and not the image.
template <class Gather>
void run_on_tiles(const BoundLaunch& launch, int reach) {
  const Gather& gather = *launch.as<Gather>();
  for_each_tile(launch, side, reach, 0, [&](const Tile& tile) {
    const int pitch = tile.width + 2 * reach;
    const auto image = [in = tile.in + reach * (pitch + 1), pitch](int x, int y) { return in[y * pitch + x]; };
    for (int y = 0; y < tile.height; ++y) {
      for (int x = 0; x < tile.width; ++x) tile.out[y * tile.width + x] = gather(image, x, y);
    }
  });
}

/// For one offset at a time, all of a tile's patch distances are sums over one image of squared differences.
void nlm_tile(const Nlm& nlm, const Tile& tile) {
  const int width = tile.width;
  const int pixels = width * tile.height;
  const int pitch = width + 2 * (nlm.patch + nlm.search);
  const int padded = width + 2 * nlm.patch;
  const int padded_rows = tile.height + 2 * nlm.patch;
  float* const totals = &tile.spare[0].r;
  float* const squares = totals + pixels;
  float* const columns = squares + padded * padded_rows;
  std::fill_n(tile.out, pixels, Rgba{});
  std::fill_n(totals, pixels, 0.0F);

  const int span = 2 * nlm.search + 1;
  const Rgba* const own = tile.in + nlm.search * (pitch + 1);
  for (int offset = 0; offset < span * span; ++offset) {
    const Rgba* const other = tile.in + offset / span * pitch + offset % span;
    for (int y = 0; y < padded_rows; ++y) {
      for (int x = 0; x < padded; ++x) {
        const Rgba apart = (other[y * pitch + x] - own[y * pitch + x]) * nlm.scale;
        squares[y * padded + x] = dot(apart, apart);
      }
    }
    for (int y = 0; y < tile.height; ++y) {
      std::array<float, side> distances{};
      std::fill_n(columns, padded, 0.0F);
      for (int k = 0; k <= 2 * nlm.patch; ++k)
        std::transform(columns, columns + padded, squares + (y + k) * padded, columns, std::plus{});
      for (int k = 0; k <= 2 * nlm.patch; ++k)
        std::transform(columns + k, columns + k + width, distances.data(), distances.data(), std::plus{});
      for (int x = 0; x < width; ++x) {
        const float weight = fast_exp2(-distances[x]);
        tile.out[y * width + x] += other[(y + nlm.patch) * pitch + x + nlm.patch] * weight;
        totals[y * width + x] += weight;
      }
    }
  }
  for (int i = 0; i < pixels; ++i) tile.out[i] = tile.out[i] * (1 / totals[i]);
}

void run_nlm(const BoundLaunch& launch) {
  const Nlm& nlm = *launch.as<Nlm>();
  const int padded = side + 2 * nlm.patch;
  for_each_tile(launch, side, nlm.patch + nlm.search, padded * padded, [&](const Tile& tile) { nlm_tile(nlm, tile); });
}

}  // namespace

const Kernel nlm_tiles{"nlm_tiles", is<Nlm>, run_nlm};

const Kernel bilateral_tiles{"bilateral_tiles", is<Bilateral>, [](const BoundLaunch& launch) {
                               run_on_tiles<Bilateral>(launch, launch.as<Bilateral>()->radius);
                             }};

const Kernel convolve_tiles{"convolve_tiles", is<Convolve>, [](const BoundLaunch& launch) {
                              const auto& kernel = launch.as<Convolve>()->kernel;
                              run_on_tiles<Convolve>(launch, std::max(kernel.rows, kernel.columns) / 2);
                            }};

}  // namespace tt::cpu
