#include "media/raw_repair.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"

namespace tt {
namespace {

using Order = RawLayout::Order;

constexpr long long longest_pitch = 1 << 17;  // 8192 pixels of four floats.

/// A multiple of every pixel's size, so that lags this far apart meet the same channels.
constexpr long long reach = 48;

/// For each lag, how much bytes differ from those that far on, in a sample of short runs.
std::vector<double> differences_by_lag(std::string_view bytes, long long lags) {
  constexpr long long runs = 64;
  constexpr long long run_length = 128;
  std::vector<double> sums(lags);
  const long long room = std::ssize(bytes) - lags - run_length;
  for (long long run = 0; run < runs && room > 0; ++run) {
    // The golden ratio keeps the runs from lining up in one column.
    const auto start =
        static_cast<long long>(std::fmod(0.618034 * static_cast<double>(run), 1) * static_cast<double>(room));
    const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data()) + start;
    for (long long lag = 0; lag < lags; ++lag) {
      int sum = 0;
      for (long long i = 0; i < run_length; ++i) sum += std::abs(first[i] - first[i + lag]);
      sums[lag] += sum;
    }
  }
  return sums;
}

/// The largest of 1..`most` for which `fits` holds, or 0.
int largest(long long most, const auto& fits) {
  const auto sizes = std::views::iota(1, static_cast<int>(most) + 1);
  return static_cast<int>(std::ranges::partition_point(sizes, fits) - sizes.begin());
}

int widest(RawLayout layout, long long bytes) {
  layout.size.height = 1;
  return largest(max_side, [&](int width) {
    layout.size.width = width;
    return (layout.pitch == 0 || layout.least_pitch() <= layout.pitch) && layout.offset + layout.frame_size() <= bytes;
  });
}

int tallest(RawLayout layout, long long bytes) {
  return largest(std::min<long long>(max_side, max_pixels / layout.size.width), [&](int height) {
    layout.size.height = height;
    return layout.offset + layout.frame_size() <= bytes;
  });
}

std::string channel_call(Sample sample, int channels) {
  const auto bits = [&](int channel) { return channel < channels ? 8 * size_of(sample) : 0; };
  return fmt::format("cudaCreateChannelDesc({}, {}, {}, {}, cudaChannelFormatKind{})", bits(0), bits(1), bits(2),
                     bits(3), is_float(sample) ? "Float" : "Unsigned");
}

}  // namespace

// A row resembles the next, so the differences dip at the pitch, and less deeply at its multiples.
std::vector<long long> likely_pitches(std::string_view bytes) {
  const std::vector<double> differences =
      differences_by_lag(bytes, std::min<long long>(std::ssize(bytes) / 4, longest_pitch + reach + 1));
  std::vector<std::pair<double, long long>> dips;
  for (long long lag = reach + 1; lag + reach < std::ssize(differences); ++lag) {
    const auto around = std::span(differences).subspan(lag - reach, 2 * reach + 1);
    const double depth = std::min(around.front(), around.back()) - differences[lag];
    if (depth > 0.05 * differences[lag] && std::ranges::min_element(around) == around.begin() + reach)
      dips.emplace_back(-depth / (differences[lag] + depth), lag);
  }
  std::ranges::sort(dips);
  std::vector<long long> pitches;
  for (const auto& [score, lag] : dips) {
    // A slanted texture puts the dip of a multiple a few pixels off.
    const auto divides = [lag = lag](long long pitch) { return (lag + reach) % pitch <= 2 * reach; };
    if (pitches.size() < 3 && score < dips[0].first / 2 && std::ranges::none_of(pitches, divides))
      pitches.push_back(lag);
  }
  return pitches;
}

RawLayout fitted(const RawLayout& before, RawLayout wanted, long long bytes) {
  if (wanted.is_yuv()) {
    wanted.sample = wanted.order == Order::p010 ? Sample::u16 : Sample::u8;
    wanted.planar = false;
  } else {
    wanted.only_plane = 0;
  }
  RawLayout pixel = wanted;
  pixel.size = {1, 1};
  if (wanted.pitch != 0)
    pixel.pitch = std::clamp(wanted.pitch, pixel.least_pitch(), std::max(bytes, pixel.least_pitch()));
  if (pixel.frame_size() > bytes) pixel.pitch = 0;  // Planes lie a pitch apart.
  wanted.pitch = pixel.pitch;
  if (pixel.frame_size() > bytes)
    throw Error("{} needs {} bytes, and the file has {}", pixel.text(), pixel.frame_size(), bytes);
  wanted.offset = std::clamp(wanted.offset, 0LL, bytes - pixel.frame_size());

  const bool fills_pitch = before.pitch != 0 && wanted.pitch != 0 && wanted.size.width == before.size.width &&
                           before.size.width == widest(before, bytes);
  const bool fills_dump = wanted.size.height == before.size.height && before.size.height == tallest(before, bytes);
  wanted.size.width =
      std::clamp(fills_pitch && wanted.pitch == before.pitch ? max_side : wanted.size.width, 1, widest(wanted, bytes));
  wanted.size.height = std::clamp(fills_dump ? max_side : wanted.size.height, 1, tallest(wanted, bytes));
  return wanted;
}

std::string cuda_description(const RawLayout& layout) {
  const auto channels = static_cast<int>(layout.channels().size());
  const auto call = [&](int count, std::string_view comment) {
    return fmt::format("{}{}{}", channel_call(layout.sample, count), comment.empty() ? "" : "  // ", comment);
  };
  if (layout.order == Order::yuyv) return call(4, "Y U Y V: a texel is two pixels, so the width is half");
  if (layout.order == Order::i420) return call(1, "for each plane; U and V have half the width, height and pitch");
  if (layout.is_yuv()) return call(1, "Y\n") + call(2, "UV, at half the width and height");
  if (channels == 1) return call(1, "");
  if (layout.planar) return call(1, fmt::format("for each of the {} planes", channels));
  if (channels == 3) return call(1, "CUDA has no texels of three channels, so the width is three times the picture's");
  return call(channels, layout.order == Order::bgra ? ".x is blue and .z is red" : "");
}

}  // namespace tt
