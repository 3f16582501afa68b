#include "app/session/render/value_reader.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "core/error.hpp"
#include "core/pixels/exact.hpp"
#include "core/pixels/texel.hpp"
#include "interop/share/device.hpp"

namespace tt {
namespace {

constexpr int row_length = 128;
constexpr int places_unit = 2;

Rgba stored_at(const Frame& frame, Pixel pixel) {
  return with_sample_type(frame.desc.format.sample, [&]<class T>(T sample) {
    std::array<float, 4> channels{};
    for (int i = 0; i < frame.desc.format.channels; ++i) {
      const Plane& plane = frame.planes.at(i);
      std::memcpy(&sample, plane.first + pixel.y * plane.y_stride + pixel.x * plane.x_stride, sizeof(T));
      channels.at(i) = to_float(sample);
    }
    return std::bit_cast<Rgba>(channels);
  });
}

}  // namespace

std::optional<std::string> PixelValues::exact_text(Pixel pixel, int channel) const {
  if (!exact || !pixel.inside(exact->desc) || channel >= exact->desc.format.channels) return std::nullopt;
  const Number number = exact->as_planes().number;
  const void* sample = exact->planes.at(channel).at(pixel.x, pixel.y);
  std::uint64_t copy = 0;
  if (exact->on_device) share::DeviceReader::read(std::exchange(sample, &copy), &copy, size_of(number));
  const long double value = exact_sample(number, sample);
  if (std::isnan(value)) return std::nullopt;
  return number == Number::f64 ? fmt::format("{}", static_cast<double>(value)) : fmt::format("{:.0f}", value);
}

/// `read` is given a pixel's place in the list.
PixelValues ValueReader::values_of(const auto& read) const {
  PixelValues values{image_.desc, wanted_.pointed};
  for (int i = 0; const Pixel pixel : wanted_.all) {
    if (pixel.inside(image_.desc)) values.values[{pixel.x, pixel.y}] = read(i);
    ++i;
  }
  return values;
}

std::optional<PixelValues> ValueReader::update(const Shown& image, std::uint64_t revision, const WantedPixels& wanted) {
  std::optional<PixelValues> arrived;
  if (waiting_) {
    if (!buffer_->ready()) return std::nullopt;
    waiting_ = false;
    const Frame gathered = buffer_->read();
    arrived = values_of([&](int i) { return stored_at(gathered, {i % row_length, i / row_length}); });
  }
  if (image == image_ && wanted == wanted_ && (revision == revision_ || wanted.all.empty())) return arrived;
  image_ = image;
  revision_ = revision;
  places_stale_ = places_stale_ || wanted.all != wanted_.all;
  wanted_ = wanted;
  if (image.texture == nullptr || wanted.all.empty()) return PixelValues{};
  if (image.whole != nullptr) return values_of([&](int i) { return stored_at(*image.whole, wanted.all[i]); });
  gather(*image.texture);
  return arrived;
}

void ValueReader::upload_places() {
  using Place = Texel<float, 2>;
  const int rows = divide_up(static_cast<int>(wanted_.all.size()), row_length);
  const Frame places = Frame::allocate({row_length, rows, Place::format});
  const std::span all(places.view().row<Place>(0), places.desc.pixels());
  std::ranges::fill(all, Place{});
  std::ranges::transform(wanted_.all, all.begin(),
                         [](Pixel pixel) { return Place{{static_cast<float>(pixel.x), static_cast<float>(pixel.y)}}; });
  places_.upload(places);
}

void ValueReader::gather(const GlTexture& texture) {
  if (std::exchange(places_stale_, false)) upload_places();
  if (!shader_) shader_.emplace("shaders/gather.frag");
  shader_->aim_at({&fit(gathered_, places_.texture().desc().with_channels(4))});
  shader_->bind("picture", 0, texture);
  shader_->bind("places", places_unit, places_.texture());
  Shader::draw();
  fit(buffer_, gathered_->desc()).copy_from(*gathered_);
  waiting_ = true;
}

}  // namespace tt
