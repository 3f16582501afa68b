#include "core/pixels/frame.hpp"

#include <atomic>
#include <cstring>
#include <new>
#include <utility>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "core/pixels/texel.hpp"

namespace tt {
namespace {

/// Foreign samples need not be aligned, hence memcpy.
void copy_planes(const Frame& from, const Frame& to) {
  with_sample_type(from.desc.format.sample, [&](auto sample) {
    for (int y = 0; y < from.desc.height; ++y) {
      for (int channel = 0; channel < from.desc.format.channels; ++channel) {
        const Plane in = from.planes.at(channel);
        const Plane out = to.planes.at(channel);
        for (int x = 0, width = from.desc.width; x < width; ++x) {
          std::memcpy(out.first + y * out.y_stride + x * out.x_stride, in.first + y * in.y_stride + x * in.x_stride,
                      sizeof(sample));
        }
      }
    }
  });
}

template <class T, class Stored>
void convert_rows(const Planes& planes, const ImageView& to) {
  for (int y = 0; y < to.desc.height; ++y) {
    for (int x = 0; x < to.desc.width; ++x) to.row<Stored>(y)[x] = encode<Stored>(planes.read<T>(x, y), Lanes::pair);
  }
}

void convert_planes(const Planes& planes, const ImageView& to) {
  with_number_type(planes.number, [&]<class T>(T) {
    constexpr bool may_be_yuv = std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short>;
    using Channel = std::conditional_t<may_be_yuv, T, float>;
    if (planes.channels > 2) return convert_rows<T, Texel<Channel, 4>>(planes, to);
    planes.channels == 1 ? convert_rows<T, Texel<Channel, 1>>(planes, to)
                         : convert_rows<T, Texel<Channel, 2>>(planes, to);
  });
}

template <class Change>
Frame rearranged(Frame frame, Change change) {
  for (int number = 0; Plane & plane : frame.planes) {
    const bool chroma = frame.yuv && number > 0;
    if (plane.first != nullptr) {
      change(plane, divide_up(frame.desc.width, chroma ? frame.yuv->across.step : 1),
             divide_up(frame.desc.height, chroma ? frame.yuv->down.step : 1));
    }
    ++number;
  }
  frame.content = new_content_id();
  frame.exact = nullptr;
  return frame;
}

}  // namespace

ContentId new_content_id() {
  static std::atomic<ContentId> last = 0;
  return ++last;
}

Frame Frame::allocate(const ImageDesc& desc) {
  check_size(desc.width, desc.height);
  const std::shared_ptr<unsigned char[]> bytes(new (std::nothrow) unsigned char[desc.byte_size()]);
  if (!bytes) throw OutOfMemory("out of memory: a {} image needs {} MiB", name_of(desc), mebibytes(desc.byte_size()));
  return over({.desc = desc, .data = bytes.get(), .pitch = desc.row_size()}, bytes);
}

Frame Frame::allocate(const ImageDesc& desc, Number number) {
  if (number <= Number::f32) return allocate(desc);
  check_size(desc.width, desc.height);
  const std::ptrdiff_t sample = size_of(number);
  const std::ptrdiff_t pixel = sample * desc.format.channels;
  const std::shared_ptr<unsigned char[]> bytes(new unsigned char[pixel * desc.pixels()]);
  Frame frame{.desc = desc, .content = new_content_id(), .owner = bytes, .number = number};
  for (int channel = 0; channel < desc.format.channels; ++channel)
    frame.planes.at(channel) = {bytes.get() + channel * sample, pixel, pixel * desc.width};
  return frame;
}

Frame Frame::over(const ImageView& view, std::shared_ptr<const void> owner) {
  Frame frame{.desc = view.desc, .content = new_content_id(), .owner = std::move(owner)};
  const Format format = view.desc.format;
  for (std::ptrdiff_t channel = 0; channel < format.stored_channels(); ++channel) {
    frame.planes.at(channel) = {view.data + channel * size_of(format.sample), format.pixel_size(), view.pitch};
  }
  return frame;
}

std::optional<ImageView> Frame::as_view() const {
  const Plane& lead = planes[0];
  const int pixel_size = desc.format.pixel_size();
  if (on_device || converts() || lead.y_stride <= 0 || lead.y_stride % pixel_size != 0) return std::nullopt;
  if (reinterpret_cast<std::uintptr_t>(lead.first) % pixel_size != 0) return std::nullopt;
  for (std::ptrdiff_t channel = 0; channel < desc.format.stored_channels(); ++channel) {
    const Plane& plane = planes.at(channel);
    const bool in_place = plane.first == lead.first + channel * size_of(desc.format.sample);
    if (!in_place || plane.x_stride != pixel_size || plane.y_stride != lead.y_stride) return std::nullopt;
  }
  return ImageView{.desc = desc, .data = lead.first, .pitch = lead.y_stride};
}

ImageView Frame::view() const {
  if (const auto view = as_view()) return *view;
  throw Error("a {} frame was used before it was unpacked", name_of(desc));
}

Planes Frame::as_planes() const {
  return {{planes[0], planes[1], planes[2], planes[3]},
          desc.format.channels,
          number.value_or(as_number(desc.format.sample)),
          yuv.has_value(),
          yuv.value_or(YuvPlanes{}),
          desc.width,
          desc.height};
}

Frame Frame::rows(int top, int count) const {
  Frame frame = rearranged(
      *this, [&](Plane& plane, int, int height) { plane.first = plane.at(0, height < desc.height ? top / 2 : top); });
  frame.desc.height = count;
  return frame;
}

Frame Frame::part(int x, int y, int width, int height) const {
  Frame frame = rearranged(*this, [&](Plane& plane, int, int) { plane.first = plane.at(x, y); });
  frame.desc = desc.with_size(width, height);
  return frame;
}

Frame Frame::flipped_x() const {
  Frame frame = rearranged(*this, [](Plane& plane, int width, int) {
    plane = {plane.first + (width - 1) * plane.x_stride, -plane.x_stride, plane.y_stride};
  });
  if (frame.yuv) frame.yuv->across.site = 1 - frame.yuv->across.site;
  return frame;
}

Frame Frame::flipped_y() const {
  Frame frame = rearranged(*this, [](Plane& plane, int, int height) {
    plane = {plane.first + (height - 1) * plane.y_stride, plane.x_stride, -plane.y_stride};
  });
  if (frame.yuv) frame.yuv->down.site = 1 - frame.yuv->down.site;
  return frame;
}

Frame Frame::transposed() const {
  Frame frame = rearranged(*this, [](Plane& plane, int, int) { std::swap(plane.x_stride, plane.y_stride); });
  std::swap(frame.desc.width, frame.desc.height);
  if (frame.yuv) std::swap(frame.yuv->across, frame.yuv->down);
  return frame;
}

Frame Frame::thinned(int step) const {
  if (yuv && step > 1) return unpacked(*this).thinned(step);
  Frame frame = rearranged(
      *this, [&](Plane& plane, int, int) { plane = {plane.first, plane.x_stride * step, plane.y_stride * step}; });
  frame.desc = desc.with_size(divide_up(desc.width, step), divide_up(desc.height, step));
  return frame;
}

void fill_fourth_channel(const ImageView& view) {
  with_sample_type(view.desc.format.sample, [&]<class T>(T) {
    for (int y = 0; y < view.desc.height; ++y) {
      for (int x = 0; x < view.desc.width; ++x) view.row<Texel<T, 4>>(y)[x].channel[3] = from_float<T>(1);
    }
  });
}

void unpack(const Frame& frame, const ImageView& to) {
  if (frame.on_device) throw Error("a {} frame that lies on the GPU was read from the host", name_of(frame.desc));
  if (const auto from = frame.as_view()) {
    for (int y = 0; y < to.desc.height; ++y) std::memcpy(to.row<char>(y), from->row<char>(y), to.desc.row_size());
    return;
  }
  frame.converts() ? convert_planes(frame.as_planes(), to) : copy_planes(frame, Frame::over(to, nullptr));
  if (to.desc.format.channels == 3) fill_fourth_channel(to);
}

Frame unpacked(const Frame& frame) {
  if (frame.as_view()) return frame;
  Frame copy = Frame::allocate(frame.desc);
  unpack(frame, copy.view());
  copy.content = frame.content;
  copy.exact = frame.exact;
  return copy;
}

void pack(const ImageView& from, const Frame& to) {
  const Frame stored = Frame::over(from, nullptr);
  if (to.number != Number::bf16) {
    copy_planes(stored, to);
    return;
  }
  for (int channel = 0; channel < to.desc.format.channels; ++channel) {
    for (int y = 0; y < to.desc.height; ++y) {
      for (int x = 0; x < to.desc.width; ++x) {
        const auto sample = from_float<Bfloat>(stored.planes.at(channel).load<float>(x, y));
        std::memcpy(to.planes.at(channel).at(x, y), &sample, sizeof(sample));
      }
    }
  }
}

}  // namespace tt
