#include "core/pixels/raw_layout.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt {
namespace {

using Order = RawLayout::Order;

/// Far beyond any file, and small enough that no sum or product of the layout's numbers overflows.
constexpr long long max_bytes = 1LL << 44;

int channel_count(Order order) { return std::array{1, 2, 3, 3, 4, 4, 3, 3, 3, 3}.at(static_cast<int>(order)); }

std::string layout_name(const RawLayout& layout) {
  std::string name(RawLayout::order_names.at(static_cast<int>(layout.order)));
  if (layout.is_yuv()) return layout.only_plane == 0 ? name : name + '.' + layout.only_plane;
  return name + std::array{"8", "16", "16f", "32f"}.at(static_cast<int>(layout.sample)) +
         (layout.planar ? "-planar" : "");
}

std::vector<RawLayout> all_layouts() {
  std::vector<RawLayout> all;
  for (std::size_t number = 0; number < RawLayout::order_names.size(); ++number) {
    const RawLayout base{.order = static_cast<Order>(number)};
    if (base.is_yuv()) {
      const Sample sample = base.order == Order::p010 ? Sample::u16 : Sample::u8;
      for (const char plane : {'\0', 'y', 'u', 'v'}) all.push_back({{}, base.order, sample, false, plane});
      continue;
    }
    for (const Sample sample : {Sample::u8, Sample::u16, Sample::f16, Sample::f32}) {
      for (const bool planar : {false, true}) all.push_back({{}, base.order, sample, planar});
    }
  }
  return all;
}

RawLayout layout_named(std::string_view name) {
  for (const RawLayout& layout : all_layouts()) {
    if (layout_name(layout) == name) return layout;
  }
  throw UsageError(
      "unknown layout '{}'; use gray, rg, rgb, bgr, rgba or bgra, then 8, 16, 16f or 32f, and optionally -planar; or "
      "nv12, i420, yuyv or p010, optionally with .y, .u or .v; or for a file, rggb, bggr, grbg or gbrg, then 8, 10, "
      "12, 14, 16, 10p or 12p",
      name);
}

long long parse_bytes(const char* what, std::string_view text) {
  const auto count = parse_count(text);
  if (!count || *count > max_bytes) throw UsageError("a dump's {} is a number of bytes, not '{}'", what, text);
  return *count;
}

}  // namespace

RawLayout RawLayout::parse(std::string_view text) {
  const std::vector<std::string> fields = split(text, ":");
  if (fields.size() < 2 || fields.size() > 4 || std::ranges::count(text, ':') + 1 != std::ssize(fields)) {
    throw UsageError("'{}' is not WxH:LAYOUT[:PITCH[:OFFSET]], such as 640x480:bgr8", text);
  }
  RawLayout layout = layout_named(fields[1]);
  layout.size = parse_size(fields[0]);
  if (fields.size() > 2) layout.pitch = parse_bytes("pitch", fields[2]);
  if (fields.size() > 3) layout.offset = parse_bytes("offset", fields[3]);
  if (layout.pitch != 0 && layout.pitch < layout.least_pitch()) {
    throw UsageError("a row of {} {} pixels takes {} bytes, so its pitch cannot be {}; a pitch counts bytes",
                     layout.size.width, fields[1], layout.least_pitch(), layout.pitch);
  }
  return layout;
}

std::string RawLayout::text() const {
  std::string text = fmt::format("{}x{}:{}", size.width, size.height, layout_name(*this));
  if (pitch != 0 || offset != 0) text += fmt::format(":{}", pitch);
  if (offset != 0) text += fmt::format(":{}", offset);
  return text;
}

long long RawLayout::least_pitch() const {
  if (order == Order::yuyv) return 4LL * divide_up(size.width, 2);
  return 1LL * size.width * size_of(sample) * (planar || is_yuv() ? 1 : channel_count(order));
}

std::vector<RawLayout::Channel> RawLayout::channels() const {
  const long long bytes = size_of(sample);
  const long long row = pitch != 0 ? pitch : least_pitch();
  const long long plane = row * size.height;
  const Size half{divide_up(size.width, 2), order == Order::yuyv ? size.height : divide_up(size.height, 2)};
  if (order == Order::yuyv) return {{size, 0, 2, row}, {half, 1, 4, row}, {half, 3, 4, row}};
  if (order == Order::i420) {
    const long long half_row = (row + 1) / 2;
    return {{size, 0, 1, row}, {half, plane, 1, half_row}, {half, plane + half_row * half.height, 1, half_row}};
  }
  if (is_yuv()) {
    const long long pairs_row = std::max(row, 2 * bytes * half.width);  // An odd width makes it the longer one.
    return {{size, 0, bytes, row}, {half, plane, 2 * bytes, pairs_row}, {half, plane + bytes, 2 * bytes, pairs_row}};
  }
  const int count = channel_count(order);
  std::vector<Channel> all(count);
  for (int i = 0; i < count; ++i) all[i] = {size, i * (planar ? plane : bytes), planar ? bytes : count * bytes, row};
  if (order == Order::bgr || order == Order::bgra) std::swap(all[0], all[2]);
  return all;
}

long long RawLayout::frame_stride() const {
  const std::vector<Channel> all = channels();
  const auto bytes_of = [&](std::size_t i) { return all.at(i).y_stride * all.at(i).size.height; };
  if (order == Order::i420) return bytes_of(0) + 2 * bytes_of(1);
  if (order == Order::nv12 || order == Order::p010) return bytes_of(0) + bytes_of(1);
  return bytes_of(0) * (planar ? std::ssize(all) : 1);
}

Frame RawLayout::frame(unsigned char* start, YuvMatrix matrix) const {
  std::vector<Channel> places = channels();
  if (only_plane != 0) places = {places.at(std::string_view("yuv").find(only_plane))};
  Frame frame{.desc = {places[0].size.width,
                       places[0].size.height,
                       {sample, static_cast<unsigned char>(places.size())},
                       Alpha::none,
                       plain_data},
              .content = new_content_id()};
  std::ranges::transform(places, frame.planes.begin(), [&](const Channel& place) {
    return Plane{start + place.start, place.x_stride, place.y_stride};
  });
  matrix.bits = sample == Sample::u8 ? 8 : 10;
  if (is_yuv() && only_plane == 0)
    frame.yuv = {.matrix = matrix, .down = {order == Order::yuyv ? 1 : 2}, .low_bits = sample == Sample::u8 ? 0 : 6};
  return frame;
}

long long RawLayout::frame_size() const {
  long long end = 0;
  for (const auto& [extent, start, x_stride, y_stride] : channels())
    end = std::max(end, start + (extent.height - 1) * y_stride + (extent.width - 1) * x_stride + size_of(sample));
  return end;
}

}  // namespace tt
