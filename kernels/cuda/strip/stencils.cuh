// The small stencils that the strip kernel runs. Each works on one channel. It takes two rows of a thread's four pixels
// at a time, and replaces them with the results for the two rows that lie `radius` higher. It gets neighbouring
// threads' pixels by warp shuffles, and keeps what it needs of earlier rows in registers.
#pragma once

#include "kernels/cuda/pixels.cuh"
#include "kernels/cuda/rank/networks.cuh"
#include "kernels/filters/denoise/median.hpp"
#include "kernels/filters/edges/sobel.hpp"
#include "kernels/filters/morphology/window_fold.hpp"
#include "kernels/filters/sharpen/convolve.hpp"
#include "kernels/filters/sharpen/unsharp.hpp"

namespace tt::cuda {

using RowPair = float[2][4];

/// Extends a thread's four pixels by `Radius` on each side, by warp shuffles. Pixels from beyond the warp are garbage.
template <int Radius>
TT_DEVICE void widen(const float (&own)[4], float (&wide)[4 + 2 * Radius]) {
#pragma unroll
  for (int i = 0; i < 4 + 2 * Radius; ++i) {
    const int lanes = (i - Radius) >> 2;
    const float value = own[(i - Radius) & 3];
    wide[i] = lanes == 0  ? value
              : lanes < 0 ? __shfl_up_sync(whole_warp, value, -lanes)
                          : __shfl_down_sync(whole_warp, value, lanes);
  }
}

/// The stencil for `SymmetricBlur`. Each row is added to the partial sums of all the results that it affects. Each
/// addition writes to the next register up, so the window slides at no cost.
template <int Radius>
struct BlurStencil {
  using Values = SymmetricBlur;
  static constexpr int radius = Radius;
  float sums[2 * Radius][4];

  TT_DEVICE void push(const Values& blur, RowPair& rows) {
    const auto tap = [&](int k) { return blur.taps[k < Radius ? Radius - k : k - Radius]; };
#pragma unroll
    for (auto& row : rows) {
      float wide[4 + 2 * Radius];
      widen<Radius>(row, wide);
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        float across = wide[i + Radius] * tap(Radius);
#pragma unroll
        for (int k = 1; k <= Radius; ++k)
          across = fmaf(wide[i + Radius + k], tap(Radius + k), fmaf(wide[i + Radius - k], tap(Radius + k), across));
        row[i] = fmaf(across, tap(0), sums[0][i]);
#pragma unroll
        for (int k = 1; k < 2 * Radius; ++k) sums[k - 1][i] = fmaf(across, tap(k), sums[k][i]);
        sums[2 * Radius - 1][i] = across * tap(0);
      }
    }
  }
};

struct BlurAndSharpen {
  SymmetricBlur blur;
  Sharpen sharpen;
};

template <int Radius>
struct UnsharpStencil {
  using Values = BlurAndSharpen;
  static constexpr int radius = Radius;
  BlurStencil<Radius> blur;
  float originals[Radius + 2][4];

  TT_DEVICE void push(const Values& values, RowPair& rows) {
#pragma unroll
    for (int i = 0; i < 4 * (Radius + 2); ++i)
      originals[i / 4][i % 4] = i / 4 < Radius ? originals[i / 4 + 2][i % 4] : rows[i / 4 - Radius][i % 4];
    blur.push(values.blur, rows);
#pragma unroll
    for (int i = 0; i < 8; ++i)
      rows[i / 4][i % 4] = values.sharpen.sharpened(originals[i / 4][i % 4], rows[i / 4][i % 4]);
  }
};

/// The stencil for box, dilate and erode. `folded[k]` holds the reduction of the last 2 * `Radius` - k rows.
template <class Fold, int Radius>
struct FoldStencil {
  using Values = Fold;
  static constexpr int radius = Radius;
  float folded[2 * Radius][4];

  TT_DEVICE static float combine(float a, float b) { return Fold::combine(splat(a), splat(b)).r; }

  TT_DEVICE void push(const Values& /*fold*/, RowPair& rows) {
    constexpr int window = 2 * Radius + 1;
    RowPair across;
#pragma unroll
    for (int row = 0; row < 2; ++row) {
      float wide[4 + 2 * Radius];
      widen<Radius>(rows[row], wide);
      fold_windows<window>(wide, across[row], [](float a, float b) { return combine(a, b); });
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const float both = combine(across[0][i], across[1][i]);
      rows[0][i] = Fold::finish(splat(combine(folded[0][i], across[0][i])), window * window).r;
      rows[1][i] = Fold::finish(splat(combine(folded[1][i], both)), window * window).r;
#pragma unroll
      for (int k = 2; k < 2 * Radius; ++k) folded[k - 2][i] = combine(folded[k][i], both);
      folded[2 * Radius - 2][i] = both;
      folded[2 * Radius - 1][i] = across[1][i];
    }
  }
};

/// A sliding window of rows in registers, for stencils that need all of their window at once.
template <int Radius>
struct Window {
  static constexpr int radius = Radius;
  float window[2 + 2 * Radius][4 + 2 * Radius];

  TT_DEVICE void take(const RowPair& rows) {
#pragma unroll
    for (int row = 0; row < 2 * Radius; ++row) {
#pragma unroll
      for (int i = 0; i < 4 + 2 * Radius; ++i) window[row][i] = window[row + 2][i];
    }
    widen<Radius>(rows[0], window[2 * Radius]);
    widen<Radius>(rows[1], window[2 * Radius + 1]);
  }
};

template <int Radius>
struct MedianStencil : Window<Radius> {
  using Values = int;

  TT_DEVICE void push(const Values& /*radius*/, RowPair& rows) {
    this->take(rows);
    if constexpr (Radius == 1) {
      medians_3x3<4, 2>(this->window, rows);
    } else {
      medians<2 * Radius + 1, 4, 2>(this->window, rows);
    }
  }
};

template <int Output>
struct SobelStencil : Window<1> {
  using Values = Sobel;

  TT_DEVICE void push(const Values& /*sobel*/, RowPair& rows) {
    take(rows);
    const Sobel sobel{static_cast<Sobel::Output>(Output)};
#pragma unroll
    for (int i = 0; i < 8; ++i)
      rows[i / 4][i % 4] = sobel([&](int x, int y) { return splat(window[y][x]); }, 1 + i % 4, 1 + i / 4).r;
  }
};

using SmallKernel = Matrix<49>;

template <int Radius>
struct ConvolveStencil : Window<Radius> {
  using Values = SmallKernel;

  TT_DEVICE void push(const Values& kernel, RowPair& rows) {
    constexpr int side = 2 * Radius + 1;
    this->take(rows);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      float sum = 0;
#pragma unroll
      for (int k = 0; k < side * side; ++k)
        sum = fmaf(this->window[i / 4 + k / side][i % 4 + k % side], kernel.values[k], sum);
      rows[i / 4][i % 4] = sum;
    }
  }
};

// These overloads convert a gather to the `Values` that its stencil takes.
auto stencil_values(const auto& gather) { return gather; }
inline BlurAndSharpen stencil_values(const SymmetricBlur& blur, const Sharpen& sharpen) { return {blur, sharpen}; }
inline int stencil_values(const Median& median) { return median.radius; }
inline SmallKernel stencil_values(const Convolve& convolve) { return bits_as<SmallKernel>(convolve.kernel); }

}  // namespace tt::cuda
