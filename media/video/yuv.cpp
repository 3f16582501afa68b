#include "media/video/yuv.hpp"

#include <algorithm>
#include <future>
#include <limits>
#include <thread>
#include <vector>

namespace tt::video {
namespace {

const AVPixFmtDescriptor& descriptor_of(int format) { return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(format)); }

YuvMatrix matrix_of(const AVFrame& picture, const AVPixFmtDescriptor& format) {
  YuvMatrix matrix = picture.width >= 1280 || picture.height > 576 ? bt709 : bt601;
  const AVColorSpace space = picture.colorspace;
  if (space == AVCOL_SPC_BT709) matrix = bt709;
  if (space == AVCOL_SPC_BT470BG || space == AVCOL_SPC_SMPTE170M) matrix = bt601;
  if (space == AVCOL_SPC_BT2020_NCL || space == AVCOL_SPC_BT2020_CL) matrix = bt2020;
  if (space == AVCOL_SPC_UNSPECIFIED && picture.color_primaries == AVCOL_PRI_BT2020) matrix = bt2020;
  if (space == AVCOL_SPC_SMPTE240M) matrix = {0.212F, 0.087F};
  if (space == AVCOL_SPC_FCC) matrix = {0.3F, 0.11F};
  matrix.full_range = picture.color_range == AVCOL_RANGE_JPEG || std::string_view(format.name).starts_with("yuvj");
  return matrix;
}

/// Calls `work(top, bottom)` for bands of rows, on several threads if the picture is large.
void in_bands(const ImageDesc& desc, const auto& work) {
  const auto bands = static_cast<int>(
      std::clamp<long long>(desc.pixels() >> 18, 1, std::clamp(std::thread::hardware_concurrency(), 1U, 16U)));
  const int rows = divide_up(divide_up(desc.height, bands), 4) * 4;
  std::vector<std::future<void>> others;
  for (int top = rows; top < desc.height; top += rows)
    others.push_back(std::async(std::launch::async, work, top, std::min(top + rows, desc.height)));
  work(0, std::min(rows, desc.height));
  for (std::future<void>& other : others) other.get();
}

/// Row `y` of a component, as codes.
template <class T>
void read_codes(const AVFrame& picture, int component, int y, std::span<float> codes) {
  const AVComponentDescriptor& place = descriptor_of(picture.format).comp[component];
  const auto* const row =
      reinterpret_cast<const T*>(picture.data[place.plane] + 1LL * y * picture.linesize[place.plane] + place.offset);
  const std::size_t step = place.step / sizeof(T);
  const float scale = 1 / static_cast<float>(1 << place.shift);
  const auto read = [&](auto stride) {
    for (std::size_t x = 0; x < codes.size(); ++x) codes[x] = static_cast<float>(row[x * stride]) * scale;
  };
  step == 1 ? read(std::integral_constant<std::size_t, 1>()) : read(step);
}

/// A function of three values as a matrix and an offset, which spares the loops its divisions.
struct Affine {
  /// `span` is about the range of the values.
  Affine(const auto& function, float span) : offset(function(0, 0, 0)) {
    columns = {function(span, 0, 0), function(0, span, 0), function(0, 0, span)};
    for (Rgba& column : columns) column = (column - offset) * (1 / span);
  }

  Rgba operator()(float a, float b, float c) const { return offset + columns[0] * a + columns[1] * b + columns[2] * c; }

  Rgba offset;
  std::array<Rgba, 3> columns{};
};

/// Away from the ends, the taps for chroma of half the width repeat with every second pixel.
void interpolate(std::span<const ChromaAxis::Taps> taps, int step, const float* __restrict chroma,
                 float* __restrict to) {
  const std::size_t pairs = step == 2 && taps.size() > 8 ? taps.size() / 2 - 2 : 0;
  for (std::size_t x = 0; x < taps.size(); x += x == 1 ? 1 + 2 * pairs : 1)
    to[x] = lerped(chroma[taps[x].first], chroma[taps[x].second], taps[x].share);
  if (pairs == 0) return;
  const ChromaAxis::Taps even = taps[2];
  const ChromaAxis::Taps odd = taps[3];
  for (std::size_t i = 0; i < pairs; ++i) {
    to[2 * i + 2] = lerped(chroma[even.first + i], chroma[even.second + i], even.share);
    to[2 * i + 3] = lerped(chroma[odd.first + i], chroma[odd.second + i], odd.share);
  }
}

template <class T>
void rows_to_rgb(const AVFrame& picture, const YuvPlanes& yuv, const ImageView& to, int top, int bottom) {
  const int width = to.desc.width;
  std::vector<ChromaAxis::Taps> across(width);
  for (int x = 0; x < width; ++x) across[x] = yuv.across.taps(x, width);
  std::vector<float> upper(divide_up(width, yuv.across.step));
  std::vector<float> lower(upper.size());
  const auto opaque = static_cast<float>((1 << yuv.matrix.bits) - 1);
  std::array<std::vector<float>, 4> codes;
  codes.fill(std::vector(width, opaque));
  const Affine to_rgb([&](float y, float u, float v) { return yuv.matrix.to_rgb(y, u, v); }, opaque);
  const float alpha_scale = 1 / opaque;
  for (int y = top; y < bottom; ++y) {
    read_codes<T>(picture, 0, y, codes[0]);
    if (to.desc.transparent()) read_codes<T>(picture, 3, y, codes[3]);
    const ChromaAxis::Taps down = yuv.down.taps(y, to.desc.height);
    for (const int component : {1, 2}) {
      read_codes<T>(picture, component, down.first, upper);
      read_codes<T>(picture, component, down.second, lower);
      for (std::size_t x = 0; x < upper.size(); ++x) upper[x] = lerped(upper[x], lower[x], down.share);
      interpolate(across, yuv.across.step, upper.data(), codes.at(component).data());
    }
    T* __restrict const out = to.row<T>(y);
    const float* const luma = codes[0].data();
    const float* const blue = codes[1].data();
    const float* const red = codes[2].data();
    const float* const alpha = codes[3].data();
    for (int x = 0; x < width; ++x) {
      const Rgba c = to_rgb(luma[x], blue[x], red[x]);
      out[4 * x] = from_float<T>(c.r);
      out[4 * x + 1] = from_float<T>(c.g);
      out[4 * x + 2] = from_float<T>(c.b);
      out[4 * x + 3] = from_float<T>(alpha[x] * alpha_scale);
    }
  }
}

/// Chroma is the mean of the rows around its site, and of three columns weighted 1, 2, 1.
template <class T, class Code>
void rows_to_yuv(const ImageView& from, AVFrame& to, const YuvPlanes& yuv, int top, int bottom) {
  const int width = from.desc.width;
  constexpr float top_level = std::numeric_limits<T>::max();
  const Affine to_codes(
      [&](float r, float g, float b) { return yuv.matrix.to_codes(Rgba{r, g, b} * (1 / top_level)) + 0.5F; },
      top_level);
  const auto row_of = [&](int plane, int y) {
    return reinterpret_cast<Code*>(to.data[plane] + 1LL * y * to.linesize[plane]);
  };
  for (int y = top; y < bottom; ++y) {
    const T* __restrict const rgb = from.row<T>(y);
    Code* __restrict const luma = row_of(0, y);
    for (int x = 0; x < width; ++x) luma[x] = static_cast<Code>(to_codes(rgb[4 * x], rgb[4 * x + 1], rgb[4 * x + 2]).r);
  }
  const int step = yuv.down.step;
  const bool fields = yuv.down.fields && step == 2;
  std::vector<float> padded(4 * (width + 1));  // With the first pixel once more on the left.
  float* __restrict const mean = &padded[4];
  for (int y = top / step; y < bottom / step; ++y) {
    const int first = fields ? y / 2 * 4 + y % 2 : y * step;
    const T* const upper = from.row<T>(first);
    const T* const lower = from.row<T>(std::min(first + (fields ? 2 : step - 1), from.desc.height - 1));
    const float share = fields ? 0.25F + 0.5F * static_cast<float>(y % 2) : 0.5F;
    for (int i = 0; i < 4 * width; ++i) mean[i] = lerped(upper[i], lower[i], share);
    std::copy_n(mean, 4, mean - 4);
    Code* __restrict const blue = row_of(1, y);
    Code* __restrict const red = row_of(2, y);
    const auto fill = [&](const auto& level) {
      for (int x = 0; x < width / step; ++x) {
        const Rgba codes = to_codes(level(x, 0), level(x, 1), level(x, 2));
        blue[x] = static_cast<Code>(codes.g);
        red[x] = static_cast<Code>(codes.b);
      }
    };
    step == 1
        ? fill([&](int x, int i) { return mean[4 * x + i]; })
        : fill([&](int x, int i) { return (mean[8 * x + i - 4] + 2 * mean[8 * x + i] + mean[8 * x + i + 4]) / 4; });
  }
}

}  // namespace

bool is_plain_yuv(int format) {
  const AVPixFmtDescriptor& descriptor = descriptor_of(format);
  const AVComponentDescriptor& luma = descriptor.comp[0];
  const auto is_like_luma = [&](const AVComponentDescriptor& other) {
    return other.depth == luma.depth && other.shift == luma.shift;
  };
  return descriptor.nb_components > 2 && (descriptor.flags & ~(AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_ALPHA)) == 0 &&
         luma.depth >= 8 && luma.depth <= 16 && !std::string_view(descriptor.name).starts_with("xyz") &&
         format != AV_PIX_FMT_UYYVYY411 &&
         std::ranges::all_of(std::span(descriptor.comp).first(descriptor.nb_components), is_like_luma);
}

YuvPlanes yuv_of(const AVFrame& picture, int format, std::optional<YuvMatrix> matrix) {
  const AVPixFmtDescriptor& descriptor = descriptor_of(format);
  // In the order of `AVChromaLocation`. Unspecified is left, as in MPEG-2 and H.264.
  constexpr std::array<std::array<float, 2>, 7> sites{
      {{0, 0.5}, {0, 0.5}, {0.5, 0.5}, {0, 0}, {0.5, 0}, {0, 1}, {0.5, 1}}};
  const auto [x, y] = sites.at(picture.chroma_location % sites.size());
  YuvPlanes yuv{.matrix = matrix.value_or(matrix_of(picture, descriptor)),
                .across = {1 << descriptor.log2_chroma_w, x},
                .down = {1 << descriptor.log2_chroma_h, y, is_interlaced(picture)},
                .smooth = true,
                .low_bits = descriptor.comp[0].shift};
  yuv.matrix.bits = descriptor.comp[0].depth;
  return yuv;
}

void yuv_to_rgb(const AVFrame& picture, const YuvPlanes& yuv, const ImageView& to) {
  const auto convert = to.desc.format.sample == Sample::u8 ? rows_to_rgb<std::uint8_t> : rows_to_rgb<std::uint16_t>;
  in_bands(to.desc, [&](int top, int bottom) { convert(picture, yuv, to, top, bottom); });
}

void rgb_to_yuv(const ImageView& from, AVFrame& to) {
  const YuvPlanes yuv = yuv_of(to, to.format);
  constexpr std::array converters{rows_to_yuv<std::uint8_t, std::uint8_t>, rows_to_yuv<std::uint8_t, std::uint16_t>,
                                  rows_to_yuv<std::uint16_t, std::uint8_t>, rows_to_yuv<std::uint16_t, std::uint16_t>};
  const auto convert = converters.at((from.desc.format.sample == Sample::u8 ? 0 : 2) + (yuv.matrix.bits > 8 ? 1 : 0));
  in_bands(from.desc, [&](int top, int bottom) { convert(from, to, yuv, top, bottom); });
}

}  // namespace tt::video
