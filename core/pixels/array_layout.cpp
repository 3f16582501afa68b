#include "core/pixels/array_layout.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

constexpr long long max_channels = 4;

}  // namespace

long long ArrayPictures::count() const {
  long long product = 1;
  for (const ArrayAxis& axis : batch) product *= axis.size;
  return product;
}

std::string ArrayPictures::name(long long picture) const {
  if (split_channels == 1) return fmt::format("entry {}", picture);
  if (split_channels == count()) return fmt::format("channel {}", picture);
  return fmt::format("entry {}, channel {}", picture / split_channels, picture % split_channels);
}

long long ArrayPictures::offset(long long picture) const {
  long long bytes = 0;
  for (auto axis = batch.rbegin(); axis != batch.rend(); picture /= axis++->size)
    bytes += picture % axis->size * axis->stride;
  return bytes;
}

std::string ArrayLayout::shape() const {
  std::string text;
  for (const ArrayAxis& axis : axes) text += fmt::format("{}{}", text.empty() ? "" : ", ", axis.size);
  return text;
}

// Channels are at an end that has at most four, the last if both have. Failing that, a picture is more likely square
// or wide than its channels are many.
Axes ArrayLayout::likely_order() const {
  if (axes.size() < 3) return Axes::nhw;
  if (order) return *order;
  const long long first = axes.end()[-3].size;
  const long long middle = axes.end()[-2].size;
  const long long last = axes.back().size;
  if (last <= max_channels || first <= max_channels) return last <= max_channels ? Axes::hwc : Axes::chw;
  if (middle == last || middle == first) return middle == last ? Axes::chw : Axes::hwc;
  return first < last ? Axes::chw : Axes::hwc;
}

bool ArrayLayout::ambiguous() const {
  return !order && axes.size() > 2 && (axes.end()[-3].size <= max_channels) == (axes.back().size <= max_channels);
}

ArrayPictures ArrayLayout::pictures() const {
  ArrayPictures found{axes};
  const auto take_last = [&] {
    const ArrayAxis last = found.batch.back();
    found.batch.pop_back();
    return last;
  };
  if (likely_order() == Axes::hwc) found.channels = take_last();
  found.columns = take_last();
  found.rows = take_last();
  if (likely_order() == Axes::chw) found.channels = take_last();
  if (found.channels.size > max_channels) {
    found.split_channels = found.channels.size;
    found.batch.push_back(std::exchange(found.channels, {}));
  }
  return found;
}

ArrayLayout::Extent ArrayLayout::checked_extent() const {
  constexpr double most = 0x1p44;
  if (axes.size() < 2 || axes.size() > max_axes)
    throw UsageError("an array of shape ({}) is not an image, which has 2 to {} axes", shape(), max_axes);
  Extent extent{0, size_of(number)};
  double elements = 1;
  for (const auto& [size, stride] : axes) {
    if (size < 1) throw UsageError("an array of shape ({}) holds no pixels", shape());
    elements *= static_cast<double>(size);
    if (elements > most || std::abs(static_cast<double>(size) * static_cast<double>(stride)) > most)
      throw UsageError("an array of shape ({}), with a stride of {} bytes, fits no memory", shape(), stride);
    (stride < 0 ? extent.low : extent.high) += (size - 1) * stride;
  }
  return extent;
}

Frame ArrayLayout::frame(unsigned char* first, long long picture) const {
  const ArrayPictures all = pictures();
  check_size(all.columns.size, all.rows.size);
  Frame frame{.desc = {static_cast<int>(all.columns.size),
                       static_cast<int>(all.rows.size),
                       {stored_as(number), static_cast<unsigned char>(all.channels.size)},
                       Alpha::none,
                       plain_data},
              .content = new_content_id(),
              .number = number};
  for (long long i = 0; i < all.channels.size; ++i)
    frame.planes.at(i) = {first + all.offset(picture) + i * all.channels.stride, all.columns.stride, all.rows.stride};
  if (bgr && all.channels.size >= 3) std::swap(frame.planes[0], frame.planes[2]);
  return frame;
}

const char* name_of(Number number) {
  constexpr std::array names{"u8", "u16", "f16", "f32", "f64", "u32", "u64", "i8", "i16", "i32", "i64", "bf16"};
  return names.at(static_cast<int>(number));
}

}  // namespace tt
