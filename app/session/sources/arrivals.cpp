#include "app/session/sources/arrivals.hpp"

#include <algorithm>
#include <complex>

#include "core/error.hpp"
#include "kernels/exact_integers.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

Picture read_as_raw(const share::Arrival& arrival, const RawLayout& layout, const ReadOptions& options) {
  if (const long long needed = layout.offset + layout.frame_size(); needed > arrival.picture.bytes)
    throw Error("{} needs {} bytes, and '{}' has {}", layout.text(), needed, arrival.picture.name,
                arrival.picture.bytes);
  return {.frame = layout.frame(static_cast<unsigned char*>(arrival.memory.get()) + layout.offset,
                                options.yuv.value_or(bt601))};
}

/// `real` has the real parts, in host memory. Each imaginary part follows its real one.
Frame part_of_complex(const Frame& real, ComplexPart part) {
  Frame result = Frame::allocate(real.desc.with_sample(Sample::f32));
  const Planes own = real.as_planes();
  Planes other = own;
  for (int channel = 0; channel < own.channels; ++channel) other.at[channel].first += size_of(own.number);
  const auto chosen = [&](float x, float y) {
    if (part == ComplexPart::magnitude || part == ComplexPart::phase)
      return part == ComplexPart::phase ? std::atan2(y, x) : std::hypot(x, y);
    return part == ComplexPart::real ? x : y;
  };
  const int stored = result.desc.format.stored_channels();
  with_number_type(own.number, [&]<class T>(T) {
    for (int y = 0; y < own.height; ++y) {
      auto* to = result.view().row<float>(y);
      for (int x = 0; x < own.width; ++x) {
        const Rgba a = own.read<T>(x, y);
        const Rgba b = other.read<T>(x, y);
        for (int channel = 0; channel < stored; ++channel)
          *to++ = channel < own.channels ? chosen(lane_of(a, channel), lane_of(b, channel)) : 1;
      }
    }
  });
  return result;
}

Picture read_as_array(const share::Arrival& arrival, ArrayLayout layout, const ReadOptions& options) {
  if (arrival.picture.purpose.complex) layout.axes.pop_back();
  if (options.axes) layout.order = options.axes;
  const ArrayPictures all = layout.pictures();
  Picture loaded{.frame = entry_of(arrival, layout, std::min(options.index, all.count() - 1), options),
                 .parts = Parts::of(all)};
  note_axes(loaded, layout);
  loaded.array = layout;
  loaded.complex = arrival.picture.purpose.complex;
  if (all.channels.size == 4 && !options.alpha) loaded.bare_four_channels = layout.number;
  return loaded;
}

bool loses_digits(const ArrayLayout& layout, const void* first, bool on_device) {
  if (layout.number == Number::f64) return true;
  return on_device ? cuda::rounds_integers_on_device(layout, first, nullptr) : rounds_integers(layout, first);
}

}  // namespace

Frame entry_of(const share::Arrival& arrival, const ArrayLayout& array, long long index, const ReadOptions& options) {
  Frame frame = array.frame(static_cast<unsigned char*>(arrival.memory.get()) + arrival.picture.first, index);
  frame.owner = arrival.memory;
  return arrival.picture.purpose.complex ? part_of_complex(frame, options.complex.value_or(ComplexPart::magnitude))
                                         : frame;
}

Picture read_arrival(const share::Arrival& arrival, const ReadOptions& options) {
  const share::PictureMessage& sent = arrival.picture;
  if (options.mosaic) throw Error("Bayer layouts are for files; read '{}' as gray8 or gray16", sent.name);
  const auto* const array = options.raw ? nullptr : std::get_if<ArrayLayout>(&sent.layout);
  std::optional<RawLayout> raw = options.raw;
  if (!raw && array == nullptr) {
    raw = std::get<RawLayout>(sent.layout);
    raw->offset += sent.first;
  }
  Picture loaded =
      raw ? read_as_raw(arrival, *raw, options) : read_as_array(arrival, std::get<ArrayLayout>(sent.layout), options);
  loaded.format = sent.on_device ? "Received on the GPU" : "Received in host memory";
  if (raw) loaded.frame.owner = arrival.memory;
  loaded.frame.on_device = sent.on_device;
  loaded.frame.desc.colour = options.encoding.value_or(colour_of(sent.encoding, plain_data));
  if (raw && raw->channels().size() == 4 && !options.alpha) loaded.bare_four_channels = as_number(raw->sample);
  if (array != nullptr && !options.rounds && !loaded.complex &&
      loses_digits(*array, static_cast<char*>(arrival.memory.get()) + sent.first, sent.on_device))
    loaded.frame.exact = std::make_shared<Frame>(loaded.frame);
  if (options.alpha && loaded.frame.desc.format.channels % 2 == 0)
    loaded.frame = with_alpha(loaded.frame, *options.alpha);
  return loaded;
}

std::optional<RawLayout> raw_layout_of(const share::PictureMessage& picture) {
  if (const auto* const raw = std::get_if<RawLayout>(&picture.layout)) return *raw;
  const auto& array = std::get<ArrayLayout>(picture.layout);
  const ArrayPictures all = array.pictures();
  if (array.number > Number::f32 || picture.purpose.complex) return std::nullopt;
  using enum RawLayout::Order;
  RawLayout layout{
      .size = {static_cast<int>(all.columns.size), static_cast<int>(all.rows.size)},
      .order = std::array{gray, rg, array.bgr ? bgr : rgb, array.bgr ? bgra : rgba}.at(all.channels.size - 1),
      .sample = stored_as(array.number),
      .planar = all.channels.size > 1 && all.channels.stride > all.rows.stride,
      .pitch = all.rows.stride,
      .offset = picture.first};
  const bool fits = layout.pitch >= layout.least_pitch() && layout.offset + layout.frame_size() <= picture.bytes;
  return fits ? std::optional(layout) : std::nullopt;
}

}  // namespace tt
