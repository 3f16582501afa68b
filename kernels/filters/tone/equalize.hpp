#pragma once

#include "core/pixels/texel.hpp"
#include "kernels/filter.hpp"

namespace tt {

/// The tile grid of `equalize` and `clahe`. Each tile's 256-bin histogram is one image row, and becomes a tone curve.
struct ToneTiles {
  static constexpr int bins = 256;
  enum class Channels : unsigned char { luma, each };
  int count = 1;  ///< The number of tiles along each axis.
  int width = 0;
  int height = 0;
  bool by_luma = false;

  /// Divides an image into tiles. As in OpenCV, one that does not divide evenly is extended by mirroring to the right
  /// and below.
  static ToneTiles over(const ImageDesc& input, int count, Channels channels) {
    const int more = input.width % count == 0 && input.height % count == 0 ? 0 : 1;
    const bool has_colour = input.lanes() == Lanes::rgb || input.lanes() == Lanes::rgba || input.lanes() == Lanes::four;
    return {count, input.width / count + more, input.height / count + more, has_colour && channels == Channels::luma};
  }

  /// The values that are counted and mapped.
  TT_HD Rgba tones(Rgba c) const {
    const float y = rounded_product(0.2126F, c.r) + rounded_product(0.7152F, c.g) + rounded_product(0.0722F, c.b);
    return by_luma ? splat(y) : c;
  }

  /// Whether only the first lane of `tones` matters.
  TT_HD bool one_tone(Lanes lanes) const { return by_luma || lanes <= Lanes::gray_alpha; }

  /// The histogram bin of a tone. Every back end must round identically, because one count in another bin can change
  /// how `clahe` redistributes many.
  TT_HD static int bin_of(float tone) {
    return bits_as<int>(rounded_product(saturated(tone), 255) + integer_bias) & 255;
  }
};

inline constexpr ParamSpec tone_channels_spec{
    .key = "channels", .choices = "luma|each", .help = "luma keeps the hues; each treats every channel on its own."};

/// Computes each tile's histogram in `bands` parts, one row each, to give a GPU enough parallelism. NaN is not counted.
struct CountTones {
  static constexpr bool whole_image = true;
  ToneTiles tiles;
  int bands = 1;
  Border border = Border::mirror;

  bool channelwise() const { return !tiles.by_luma; }

  ImageDesc output(ImageDesc /*input*/) const {
    return {ToneTiles::bins, tiles.count * tiles.count * bands, {Sample::f32, 4}};
  }

  struct Band {
    int left;
    int top;
    int bottom;
  };

  TT_HD Band band(int row) const {
    const int tile = row / bands;
    const int top = tile / tiles.count * tiles.height;
    return {tile % tiles.count * tiles.width, top + row % bands * tiles.height / bands,
            top + (row % bands + 1) * tiles.height / bands};
  }
};

struct SumBands {
  static constexpr bool channelwise = true;
  int bands = 1;

  ImageDesc output(ImageDesc input) const { return input.with_size(input.width, input.height / bands); }
  float cost() const { return static_cast<float>(bands); }

  TT_HD Rgba operator()(const auto& counts, int bin, int tile) const {
    Rgba sum{};
    for (int band = 0; band < bands; ++band) sum += counts(bin, tile * bands + band);
    return sum;
  }
};

/// The histogram equalisation curve, which spreads the levels from the lowest that occurs to the highest. If only one
/// level occurs, it is unchanged.
struct EqualizeCurve {
  static constexpr bool channelwise = true;
  static float cost() { return ToneTiles::bins; }

  TT_HD Rgba operator()(const auto& counts, int bin, int tile) const {
    Rgba lowest{};
    Rgba below{};
    Rgba total{};
    for (int i = 0; i < ToneTiles::bins; ++i) {
      const Rgba count = counts(i, tile);
      lowest = each(lowest, count, [](float first, float next) { return first > 0 ? first : next; });
      total += count;
      if (i == bin) below = total;
    }
    return each(below - lowest, total - lowest, [&](float part, float all) {
      return all > 0 ? greater(part, 0.0F) / all : static_cast<float>(bin) / 255;
    });
  }
};

/// The CLAHE curve. It clips the histogram and redistributes the excess, in whole counts as OpenCV does.
struct ClaheCurve {
  static constexpr bool channelwise = true;
  float limit = 0;

  static float cost() { return ToneTiles::bins; }

  TT_HD Rgba operator()(const auto& counts, int bin, int tile) const {
    Rgba kept{};
    Rgba below{};
    Rgba total{};
    for (int i = 0; i < ToneTiles::bins; ++i) {
      const Rgba count = counts(i, tile);
      kept += each(count, [&](float n) { return lesser(n, limit); });
      total += count;
      if (i == bin) below = kept;
    }
    const Rgba dealt = each(total - kept, [&](float excess) {
      const int rest = static_cast<int>(excess) % ToneTiles::bins;
      const int extra = rest == 0 ? 0 : lesser(bin / (ToneTiles::bins / rest) + 1, rest);
      return floorf(excess / ToneTiles::bins) * static_cast<float>(bin + 1) + static_cast<float>(extra);
    });
    return each(below + dealt, total, [](float part, float all) { return part / greater(all, 1.0F); });
  }
};

/// Maps each pixel by interpolating the curves of the four nearest tiles. Any excess of a value beyond 0..1 is kept.
struct ApplyCurves {
  static constexpr bool channelwise = true;
  ToneTiles tiles;
  Lanes lanes = Lanes::four;
  Input curves{};

  void prepare(const ImageDesc& input) { lanes = input.lanes(); }
  static float cost() { return 10; }

  /// Maps one pixel. `curve(bin, beyond, lane)` gives the mapped value of a tone that lies the fraction `beyond` past
  /// `bin`.
  TT_HD Rgba moved(Rgba c, const auto& curve) const {
    const auto change = [&](float tone, int lane) {
      const float place = saturated(tone) * 255;
      return curve(static_cast<int>(place), place - floorf(place), lane) - saturated(tone);
    };
    const float first = change(tiles.tones(c).r, 0);
    if (tiles.one_tone(lanes)) return c + Rgba{first, first, first, 0};
    return c + Rgba{first, change(c.g, 1), change(c.b, 2), lanes == Lanes::four ? change(c.a, 3) : 0};
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const auto across = [&](int position, int size, const auto& value_at) {
      const float tile = clamped(static_cast<float>(position) / static_cast<float>(size) - 0.5F, 0.0F,
                                 static_cast<float>(tiles.count - 1));
      const auto first = static_cast<int>(tile);
      const float value = value_at(first);
      return tile > static_cast<float>(first)
                 ? value + (value_at(first + 1) - value) * (tile - static_cast<float>(first))
                 : value;
    };
    return moved(image(x, y), [&](int bin, float beyond, int lane) {
      return across(y, tiles.height, [&](int row) {
        return across(x, tiles.width, [&](int column) {
          const auto at = [&](int i) { return lane_of(image[curves].stored(i, row * tiles.count + column), lane); };
          return beyond > 0 ? at(bin) + (at(bin + 1) - at(bin)) * beyond : at(bin);
        });
      });
    });
  }
};

/// Appends the passes that compute each tile's histogram, as one row per tile.
int plan_tone_counts(auto& passes, int image, ToneTiles tiles) {
  const int bands = clamped(512 / (tiles.count * tiles.count) / passes.entries, 1, lesser(tiles.height, 128));
  return passes.add(SumBands{bands}, passes.add(CountTones{tiles, bands}, image));
}

int plan_tone_curves(auto& passes, int image, ToneTiles tiles, auto curve) {
  const int counts = plan_tone_counts(passes, image, tiles);
  return passes.add(ApplyCurves{tiles}, image, &ApplyCurves::curves, passes.add(curve, counts));
}

struct Equalize {
  static constexpr About about{"equalize", "Tone", "Spreads the histogram of 0..1, in 256 bins, evenly."};
  using Passes = List<CountTones, SumBands, EqualizeCurve, ApplyCurves>;
  ToneTiles::Channels channels = ToneTiles::Channels::luma;

  static constexpr void describe(auto& param) { param(&Equalize::channels, tone_channels_spec); }

  int plan(auto& passes, int image) const {
    return plan_tone_curves(passes, image, ToneTiles::over(passes.desc(image), 1, channels), EqualizeCurve{});
  }
};

struct Clahe {
  static constexpr About about{"clahe", "Tone",
                               "Equalises each part of the image, with a limit on the gain in contrast."};
  using Passes = List<ClaheCurve>;
  float clip = 2;
  int tiles = 8;
  ToneTiles::Channels channels = ToneTiles::Channels::luma;

  static constexpr void describe(auto& param) {
    param(&Clahe::clip, {.key = "clip",
                         .range = {0.01, 256},
                         .slider = {1, 40},
                         .logarithmic = true,
                         .help = "The most that a bin may hold, in multiples of the mean."});
    param(&Clahe::tiles,
          {.key = "tiles", .range = {1, 64}, .slider = {1, 32}, .help = "How many there are along each axis."});
    param(&Clahe::channels, tone_channels_spec);
  }

  int plan(auto& passes, int image) const {
    const ToneTiles grid = ToneTiles::over(passes.desc(image), tiles, channels);
    const auto limit = static_cast<int>(static_cast<double>(clip) * grid.width * grid.height / ToneTiles::bins);
    return plan_tone_curves(passes, image, grid, ClaheCurve{static_cast<float>(greater(limit, 1))});
  }
};

}  // namespace tt
