#include "media/codecs/arrays/arrays.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "media/codecs/samples.hpp"

namespace tt {
namespace {

template <class Real>
void to_polar(const Frame& real, const Frame& imaginary, bool phase) {
  auto* const values = reinterpret_cast<Real*>(real.planes[0].first);
  const auto* const others = reinterpret_cast<const Real*>(imaginary.planes[0].first);
  std::transform(values, values + real.desc.height * real.planes[0].y_stride / sizeof(Real), others, values,
                 [&](Real x, Real y) { return phase ? std::atan2(y, x) : std::hypot(x, y); });
}

void read_picture(Reading& reading, const StoredArray& array, long long number) {
  const ArrayPictures all = array.layout.pictures();
  const Number type = array.layout.number;
  const auto read = [&](bool imaginary) {
    Frame frame = reading.allocate(all.columns.size, all.rows.size, type, static_cast<int>(all.channels.size));
    read_channels(array.bytes ? *array.bytes : reading.file,
                  array.start + all.offset(number) + (imaginary ? size_of(type) : 0),
                  {nullptr, all.columns.stride, all.rows.stride, type, array.big_endian}, all.channels.stride, frame);
    return frame;
  };
  const ComplexPart part = array.complex ? reading.options.complex.value_or(ComplexPart::magnitude) : ComplexPart::real;
  if (part == ComplexPart::real || part == ComplexPart::imaginary) {
    read(part == ComplexPart::imaginary);
    return;
  }
  const Frame imaginary = read(true);
  const Frame real = read(false);
  (type == Number::f32 ? to_polar<float> : to_polar<double>)(real, imaginary, part == ComplexPart::phase);
  if (type == Number::f32 && all.channels.size == 3) fill_fourth_channel(real.view());
}

void describe(Reading& reading, const StoredArray& array) {
  Picture& picture = reading.picture;
  note_axes(picture, array.layout);
  picture.array = array.layout;
  picture.complex = array.complex;
  if (array.layout.pictures().channels.size == 4 && !reading.options.alpha)
    picture.bare_four_channels = array.layout.number;
  if (array.complex && !reading.options.complex)
    picture.notes.emplace_back("it is complex, and its magnitude was read; --complex chooses phase, real or imaginary");
}

}  // namespace

void StoredArray::fit(const Reading& reading, const std::vector<long long>& shape, bool fortran_order,
                      long long available) {
  if (shape.size() < 2)
    throw Error("an array of shape ({}) is not an image, which has at least two axes", fmt::join(shape, ", "));
  if (std::ranges::min(shape) < 1) throw Error("an array of shape ({}) holds no pixels", fmt::join(shape, ", "));
  layout.order = reading.options.axes;
  for (const long long size : shape) layout.axes.push_back({size});
  check_size(layout.pictures().columns.size, layout.pictures().rows.size);

  long long stride = size_of(layout.number) * (complex ? 2LL : 1LL);
  auto needed = static_cast<double>(stride);
  for (const long long size : shape) needed *= static_cast<double>(size);
  if (needed > static_cast<double>(available))
    reading.damaged(
        fmt::format("the file is cut short: its shape needs {:.15g} bytes, and it has {}", needed, available));
  for (std::size_t i = 0; i < shape.size(); ++i) {
    ArrayAxis& axis = layout.axes[fortran_order ? i : shape.size() - 1 - i];
    axis.stride = std::exchange(stride, stride * axis.size);
  }
}

void ArrayList::add(const std::string& name, const std::function<StoredArray()>& read) try {
  arrays_.emplace_back(read()).name = name;
} catch (const Error& error) {
  if (std::string_view(error.what()).starts_with("damaged")) throw;
  if (left_out_++ == 0) first_error_ = fmt::format("'{}': {}", name, error.what());
}

PartDecoder ArrayList::finish() {
  if (arrays_.empty()) throw Error("it holds no array that is an image{}{}", left_out_ > 0 ? ". " : "", first_error_);
  if (left_out_ > 0)
    reading_.picture.notes.push_back(
        fmt::format("{} of its arrays cannot be shown, such as {}", left_out_, first_error_));
  return open_arrays(reading_, std::move(arrays_));
}

PartDecoder open_arrays(Reading& reading, std::vector<StoredArray> arrays) {
  reading.colour = plain_data;
  if (arrays.size() == 1 && arrays[0].name.empty()) {
    describe(reading, arrays[0]);
    reading.picture.parts = Parts::of(arrays[0].layout.pictures());
    return [array = arrays[0]](Reading& part, long long number) { read_picture(part, array, number); };
  }

  const auto all = std::make_shared<const std::vector<StoredArray>>(std::move(arrays));
  std::vector<long long> starts{0};
  for (const StoredArray& array : *all) starts.push_back(starts.back() + array.layout.pictures().count());
  const auto locate = [all, starts](long long part) {
    const auto place = std::ranges::upper_bound(starts, part) - starts.begin() - 1;
    return std::pair(&all->at(place), part - starts[place]);
  };
  Parts& parts = reading.picture.parts = Parts::of(all->front().layout.pictures());
  if (all->size() > 1) parts = {.count = starts.back(), .series = starts.back(), .alike = false};
  parts.name = [locate](long long part) {
    const auto [array, number] = locate(part);
    const ArrayPictures pictures = array->layout.pictures();
    return pictures.count() > 1 ? fmt::format("{}: {}", array->name, pictures.name(number)) : array->name;
  };
  Reading chosen = reading;
  describe(chosen, *locate(std::min(reading.options.index, parts.count - 1)).first);
  if (all->size() == 1 || reading.options.index > 0)
    reading.picture.bare_four_channels = chosen.picture.bare_four_channels;
  reading.picture.complex = std::ranges::any_of(*all, &StoredArray::complex);
  return [locate](Reading& part, long long number) {
    describe(part, *locate(number).first);
    read_picture(part, *locate(number).first, locate(number).second);
  };
}

}  // namespace tt
