#include "engine/runtime/batch.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/error.hpp"

namespace tt {
namespace {

/// From one channel to the next, if that is the same for all. With `bgr`, the first and third have changed places.
std::optional<long long> channel_stride(const Frame& frame, bool bgr) {
  const int channels = frame.desc.format.channels;
  if (bgr && channels < 3) return std::nullopt;
  const auto at = [&](int slot) { return frame.planes.at(bgr && slot % 2 == 0 ? 2 - slot : slot).first; };
  const long long stride = channels > 1 ? at(1) - at(0) : 0;
  for (int slot = 2; slot < channels; ++slot) {
    if (at(slot) - at(slot - 1) != stride) return std::nullopt;
  }
  return stride;
}

int sample_size(const Frame& frame) { return size_of(frame.number.value_or(as_number(frame.desc.format.sample))); }

/// The first byte, and the one after the last.
std::pair<const unsigned char*, const unsigned char*> bounds_of(const Batch& batch) {
  const Frame& frame = batch.first;
  const unsigned char* low = frame.planes[0].first;
  const unsigned char* high = low;
  for (const Plane& plane : std::span(frame.planes).first(frame.desc.format.channels)) {
    for (int corner = 0; corner < 4; ++corner) {
      const unsigned char* const sample =
          plane.at(corner % 2 * (frame.desc.width - 1), corner / 2 * (frame.desc.height - 1));
      low = std::min(low, sample);
      high = std::max(high, sample);
    }
  }
  const auto extend = [&](ArrayAxis axis) { (axis.stride < 0 ? low : high) += (axis.size - 1) * axis.stride; };
  std::ranges::for_each(batch.axes, extend);
  extend(batch.many_channels);
  return {low, high + sample_size(frame)};
}

std::string shape_of(const std::vector<ArrayAxis>& axes) {
  return fmt::format("({})", fmt::join(axes | std::views::transform(&ArrayAxis::size), ", "));
}

}  // namespace

Batch Batch::of(const ArrayLayout& layout, unsigned char* data) {
  ArrayPictures pictures = layout.pictures();
  Batch batch{layout.frame(data, 0), std::move(pictures.batch)};
  if (pictures.split_channels > 1) {
    batch.many_channels = batch.axes.back();
    batch.axes.pop_back();
  }
  return batch;
}

long long Batch::entries() const {
  long long product = 1;
  for (const ArrayAxis& axis : axes) product *= axis.size;
  return product;
}

Frame Batch::entry(long long number) const {
  const long long offset = ArrayPictures{axes}.offset(number);
  Frame frame = first;
  for (Plane& plane : frame.planes) plane.first += plane.first != nullptr ? offset : 0;
  return frame;
}

std::optional<Batch> Batch::as_gray(long long count) const {
  const std::optional<long long> stride = many_channels.size > 1 ? many_channels.stride : channel_stride(first, false);
  if (!stride || first.yuv || (channels() != 1 && channels() != count)) return std::nullopt;
  Batch gray{first, axes};
  gray.first.desc = first.desc.with_channels(1);
  gray.axes.push_back({count, *stride});
  return gray;
}

Overlap Batch::overlap_with(const Batch& result) const {
  const auto [low, high] = bounds_of(*this);
  const auto [result_low, result_high] = bounds_of(result);
  if (high <= result_low || result_high <= low) return Overlap::none;
  const auto place = [](const Plane& plane) { return std::tie(plane.first, plane.x_stride, plane.y_stride); };
  const Frame& other = result.first;
  const auto planes = [](const Frame& frame) { return std::span(frame.planes).first(frame.desc.format.channels); };
  const bool same = first.desc.format == other.desc.format && first.desc.same_size(other.desc) && !first.yuv &&
                    sample_size(first) == sample_size(other) && axes == result.axes &&
                    many_channels == result.many_channels &&
                    std::ranges::equal(planes(first), planes(other), {}, place, place);
  return same ? Overlap::same : Overlap::partial;
}

std::pair<Layout, ImageView> Batch::strided_view() const {
  const int channels = first.desc.format.channels;
  const long long size = sample_size(first);
  const Plane& lead = first.planes[0];
  const bool packed = lead.x_stride == channels * size;
  Layout layout{.kind = lead.x_stride == size ? Layout::Kind::planar : Layout::Kind::strided,
                .number = first.number.value_or(as_number(first.desc.format.sample)),
                .bgr = !channel_stride(first, false) || (packed && channel_stride(first, true) == size)};
  ImageView view{.desc = first.desc,
                 .data = first.planes.at(layout.bgr ? 2 : 0).first,
                 .pitch = lead.y_stride,
                 .strides = {.column = lead.x_stride, .channel = channel_stride(first, layout.bgr).value_or(0)}};
  Strides& strides = view.strides;
  if (packed && (channels == 1 || strides.channel == size)) layout.kind = Layout::Kind::interleaved;
  if (!axes.empty()) strides.entry = axes.back().stride;
  if (axes.size() > 1) {
    strides.outer_entry = axes[0].stride;
    strides.inner_entries = static_cast<int>(axes[1].size);
    layout.nested = strides.outer_entry != axes[1].size * strides.entry;
  }

  const long long run = layout.kind == Layout::Kind::strided ? size : 4 * lead.x_stride;
  long long offsets = reinterpret_cast<std::intptr_t>(view.data) | view.pitch | strides.entry | strides.outer_entry;
  if (layout.kind != Layout::Kind::interleaved) offsets |= strides.channel;
  if (layout.kind == Layout::Kind::strided) offsets |= strides.column;
  offsets |= run | 16;
  layout.alignment = static_cast<int>(offsets & -offsets);
  return {layout, view};
}

void broadcast(Batches& all) {
  const std::vector<ArrayAxis> source = all[0].batch.axes;
  for (auto& [name, batch, dynamic] : all) {
    if (std::ranges::equal(batch.axes, source, {}, &ArrayAxis::size, &ArrayAxis::size)) continue;
    if (batch.entries() > 1 || (&batch == &all.back().batch && all[0].batch.entries() > 1))
      throw UsageError("the source is a batch of shape {}, and {} one of shape {}", shape_of(source), name,
                       shape_of(batch.axes));
    batch.axes = source;
    for (ArrayAxis& axis : batch.axes) axis.stride = 0;
  }
  for (auto axis = std::ssize(source); axis-- > 0;) {
    const auto has_next = axis + 1 < std::ssize(all[0].batch.axes);
    const bool single = all[0].batch.axes[axis].size == 1;
    const bool joins = has_next && std::ranges::all_of(all, [&](const NamedBatch& image) {
                         const ArrayAxis inner = image.batch.axes[axis + 1];
                         return image.batch.axes[axis].stride == inner.size * inner.stride;
                       });
    if (!single && !joins) continue;
    for (NamedBatch& image : all) {
      std::vector<ArrayAxis>& axes = image.batch.axes;
      if (!single) axes[axis + 1].size *= axes[axis].size;
      axes.erase(axes.begin() + axis);
    }
  }
}

}  // namespace tt
