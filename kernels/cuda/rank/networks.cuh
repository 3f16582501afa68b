// Sorting and selection networks (min and max operations) over values in registers, built at compile time. They are
// written as if each result were independent: the compiler merges common subexpressions, and drops what no result
// needs.
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

// A word is a float, or two 16-bit lanes.
TT_DEVICE float low_of(float a, float b) { return fminf(a, b); }
TT_DEVICE float high_of(float a, float b) { return fmaxf(a, b); }
#if __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ < 13
// CUDA 12.4's assembler mixes up the lanes in some chains of the two-lane instructions, so CUDA 12 does without them.
TT_DEVICE unsigned low_of(unsigned a, unsigned b) { return __byte_perm(min(a << 16, b << 16), min(a, b), 0x7632); }
TT_DEVICE unsigned high_of(unsigned a, unsigned b) { return __byte_perm(max(a << 16, b << 16), max(a, b), 0x7632); }
#else
TT_DEVICE unsigned low_of(unsigned a, unsigned b) { return __vminu2(a, b); }
TT_DEVICE unsigned high_of(unsigned a, unsigned b) { return __vmaxu2(a, b); }
#endif

/// A sliding-window reduction (van Herk): out[i] combines in[i..i+Window-1], as a suffix of one block of `Window`
/// values and a prefix of the next.
template <int Window, int Count, class Word, class Combine>
TT_DEVICE void fold_windows(const Word (&in)[Count + Window - 1], Word (&out)[Count], Combine combine) {
#pragma unroll
  for (int i = 0; i < Count; ++i) {
    const int split = (i / Window + 1) * Window;
    Word end = in[split - 1];
#pragma unroll
    for (int k = 2; k <= Window; ++k) {
      if (split - k >= i) end = combine(end, in[split - k]);
    }
    Word start = in[lesser(split, Count + Window - 2)];
#pragma unroll
    for (int k = 1; k < Window; ++k) {
      if (split + k < i + Window) start = combine(start, in[split + k]);
    }
    out[i] = split == i + Window ? end : combine(end, start);
  }
}

template <class Word, int Count>
struct Sorted {
  Word at[Count > 0 ? Count : 1];

  template <int First, int Taken, int Step = 1>
  TT_DEVICE Sorted<Word, Taken> part() const {
    Sorted<Word, Taken> taken;
#pragma unroll
    for (int i = 0; i < Taken + (Taken == 0); ++i) taken.at[i] = at[Taken == 0 ? 0 : First + i * Step];
    return taken;
  }
};

/// Batcher's odd-even merge, for any two lengths.
template <class Word, int A, int B>
TT_DEVICE Sorted<Word, A + B> merge(const Sorted<Word, A>& a, const Sorted<Word, B>& b) {
  if constexpr (A == 0) {
    return b;
  } else if constexpr (B == 0) {
    return a;
  } else if constexpr (A == 1 && B == 1) {
    return {{low_of(a.at[0], b.at[0]), high_of(a.at[0], b.at[0])}};
  } else {
    constexpr int evens = (A + 1) / 2 + (B + 1) / 2;
    constexpr int odds = A / 2 + B / 2;
    const auto even = merge(a.template part<0, (A + 1) / 2, 2>(), b.template part<0, (B + 1) / 2, 2>());
    const auto odd = merge(a.template part<1, A / 2, 2>(), b.template part<1, B / 2, 2>());
    Sorted<Word, A + B> all;
    all.at[0] = even.at[0];
#pragma unroll
    for (int i = 0; i < lesser(odds, evens - 1); ++i) {
      all.at[2 * i + 1] = low_of(odd.at[i], even.at[i + 1]);
      all.at[2 * i + 2] = high_of(odd.at[i], even.at[i + 1]);
    }
    if constexpr (evens != odds + 1) all.at[A + B - 1] = evens == odds ? odd.at[odds - 1] : even.at[evens - 1];
    return all;
  }
}

/// Sorts a rectangle of the window. It is split into columns (if `Columns`) or rows first, as neighbours share those.
template <int X, int Y, int Width, int Height, bool Columns, class Word, int Rows, int Pitch>
TT_DEVICE Sorted<Word, Width * Height> sorted(const Word (&window)[Rows][Pitch]) {
  if constexpr (Width * Height == 1) {
    return {{window[Y][X]}};
  } else if constexpr (Height == 1 || (Columns && Width > 1)) {
    // Pairs start at even positions, so that neighbouring results share them.
    constexpr int half = Width == 3 && X % 2 == 0 ? 2 : Width / 2;
    return merge(sorted<X, Y, half, Height, Columns>(window),
                 sorted<X + half, Y, Width - half, Height, Columns>(window));
  } else {
    constexpr int half = Height == 3 && Y % 2 == 0 ? 2 : Height / 2;
    return merge(sorted<X, Y, Width, half, Columns>(window),
                 sorted<X, Y + half, Width, Height - half, Columns>(window));
  }
}

/// Computes medians by hierarchical tiling. The windows of all results in a tile share a core, whose middle values are
/// `candidates`. Halving the tile widens the core by a strip, and the more of a window has been seen, the fewer values
/// can still be its median.
template <int Side, int X, int Y, int Width, int Height, class Word, int Count, class Window, class Results>
TT_DEVICE void split_medians(const Sorted<Word, Count>& candidates, const Window& window, Results& results) {
  constexpr int core_width = Side - Width + 1;
  constexpr int core_height = Side - Height + 1;
  constexpr int kept = lesser(Count, Side * Side - core_width * core_height + 1);
  const auto middle = candidates.template part<(Count - kept) / 2, kept>();
  if constexpr (Width * Height == 1) {
    results[Y][X] = middle.at[0];
  } else if constexpr (Width >= Height) {
    constexpr int half = Width / 2;
    split_medians<Side, X, Y, half, Height>(
        merge(middle, sorted<X + half - 1, Y + Height - 1, half, core_height, true>(window)), window, results);
    split_medians<Side, X + half, Y, half, Height>(
        merge(middle, sorted<X + Side, Y + Height - 1, half, core_height, true>(window)), window, results);
  } else {
    constexpr int half = Height / 2;
    split_medians<Side, X, Y, Width, half>(
        merge(middle, sorted<X + Width - 1, Y + half - 1, core_width, half, false>(window)), window, results);
    split_medians<Side, X, Y + half, Width, half>(
        merge(middle, sorted<X + Width - 1, Y + Side, core_width, half, false>(window)), window, results);
  }
}

/// Computes the medians of a tile whose sides are powers of two and no longer than the window's.
template <int Side, int Width, int Height, class Word>
TT_DEVICE void medians(const Word (&window)[Height + Side - 1][Width + Side - 1], Word (&results)[Height][Width]) {
  split_medians<Side, 0, 0, Width, Height>(
      sorted<Width - 1, Height - 1, Side - Width + 1, Side - Height + 1, true>(window), window, results);
}

/// For 3x3 windows it is cheaper to sort each column. The median is then the median of three values: the largest column
/// minimum, the median of the column medians, and the smallest column maximum.
template <int Width, int Height, class Word>
TT_DEVICE void medians_3x3(const Word (&window)[Height + 2][Width + 2], Word (&results)[Height][Width]) {
  const auto middle_of = [](Word a, Word b, Word c) { return high_of(low_of(a, b), low_of(high_of(a, b), c)); };
#pragma unroll
  for (int y = 0; y < Height; ++y) {
    Word low[Width + 2];
    Word middle[Width + 2];
    Word high[Width + 2];
#pragma unroll
    for (int x = 0; x < Width + 2; ++x) {  // `a` and `b` are shared with the next or the previous result.
      const Word a = window[y | 1][x];
      const Word b = window[(y | 1) + 1][x];
      const Word c = window[y % 2 == 0 ? y : y + 2][x];
      low[x] = low_of(low_of(a, b), c);
      middle[x] = middle_of(a, b, c);
      high[x] = high_of(high_of(a, b), c);
    }
#pragma unroll
    for (int x = 0; x < Width; ++x) {
      const int a = x | 1;
      const int c = x % 2 == 0 ? x : x + 2;
      results[y][x] =
          middle_of(high_of(high_of(low[a], low[a + 1]), low[c]), middle_of(middle[a], middle[a + 1], middle[c]),
                    low_of(low_of(high[a], high[a + 1]), high[c]));
    }
  }
}

}  // namespace tt::cuda
