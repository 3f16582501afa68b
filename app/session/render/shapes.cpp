#include "app/session/render/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <span>

#include "kernels/filters/channels/colormap.hpp"

namespace tt {
namespace {

/// Further out, a float could no longer place a line on the screen.
constexpr float farthest = 1e6F;

/// The first colours of the categorical map are the bright ones.
constexpr int bright_colours = 12;

/// Appends the numbers in the order of their indices. Integers are not scaled.
template <class T>
float* read_numbers(std::span<const ArrayAxis> axes, const unsigned char* first, float* to) {
  for (long long i = 0; i < axes[0].size; ++i, first += axes[0].stride) {
    if (axes.size() > 1) {
      to = read_numbers<T>(axes.subspan(1), first, to);
      continue;
    }
    T number;
    std::memcpy(&number, first, sizeof(T));
    if constexpr (std::is_same_v<T, Half>) {
      *to++ = to_float(number);
    } else {
      *to++ = static_cast<float>(number);
    }
  }
  return to;
}

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(" :")); }

/// Labels that start with the same word, such as "car 0.93", get the same colour in every frame.
class LabelColours {
 public:
  explicit LabelColours(const std::vector<std::string>& classes) {
    for (int label = draws_label_zero(classes) ? 0 : 1; label < std::ssize(classes); ++label)
      of_classes_.emplace(first_word(classes[label]), place_of_class(label, classes));
  }

  unsigned char operator()(std::string_view label) const {
    const std::string_view word = first_word(label);
    if (const auto known = of_classes_.find(word); known != of_classes_.end()) return known->second;
    const unsigned hash = std::accumulate(word.begin(), word.end(), 0U,
                                          [](unsigned sum, unsigned char letter) { return 31 * sum + letter; });
    return 1 + hash % bright_colours;
  }

 private:
  std::map<std::string_view, unsigned char> of_classes_;
};

Frame blank_table(long long rows, Format format) {
  Frame frame = Frame::allocate({Shapes::row_length, static_cast<int>(rows / Shapes::row_length) + 1, format});
  std::memset(frame.view().data, 0, frame.desc.byte_size());
  return frame;
}

}  // namespace

Shapes::Shapes(Role role, const ArrayLayout& layout, const unsigned char* first, const std::vector<std::string>& texts,
               const std::vector<std::string>& classes)
    : role(role), plain_colour(std::array{3, 4, 6}.at(static_cast<int>(role) - static_cast<int>(Role::boxes))) {
  const long long rows = rows_of(role, layout);
  const int columns = columns_of(role);
  coordinates = blank_table(rows, {Sample::f32, static_cast<unsigned char>(columns)});
  if (!texts.empty()) colours = blank_table(rows, {Sample::u8, 1});
  const LabelColours colour_of(classes);
  auto* const numbers = coordinates.view().row<float>(0);
  if (rows > 0) with_number_type(layout.number, [&]<class T>(T) { read_numbers<T>(layout.axes, first, numbers); });
  for (long long given = 0; given < rows; ++given) {
    const std::span own(numbers + given * columns, columns);
    if (!std::ranges::all_of(own, [](float number) { return std::isfinite(number); })) {
      ++left_out;
      continue;
    }
    std::ranges::transform(own, numbers + 1LL * count * columns,
                           [](float number) { return std::clamp(number, -farthest, farthest); });
    if (!texts.empty()) colours.view().data[count] = colour_of(labels.emplace_back(texts.at(given)));
    ++count;
  }
}

Shapes Shapes::of(Role role, const Frame& table) {
  const Frame stored = unpacked(table);
  const ImageDesc& desc = stored.desc;
  ArrayLayout layout{as_number(desc.format.sample),
                     {{desc.height, stored.view().pitch}, {desc.width, desc.format.pixel_size()}}};
  if (desc.format.channels > 1) layout.axes.push_back({desc.format.channels, size_of(desc.format.sample)});
  return {role, layout, stored.view().data};
}

Rgba categorical_colour(int place) {
  const unsigned colour = Colormap{Colormap::Map::categorical}.colours()[place];
  const auto byte = [&](unsigned shift) { return static_cast<float>(colour >> shift & 255U) / 255; };
  return {byte(16), byte(8), byte(0), 1};
}

int place_of_class(int label, const std::vector<std::string>& names) {
  return Colormap::knot_of_label(static_cast<float>(draws_label_zero(names) ? label + 1 : label));
}

bool draws_label_zero(const std::vector<std::string>& names) {
  if (names.empty()) return false;
  std::string word;
  for (const unsigned char letter : names[0]) {
    if (std::isalpha(letter) != 0) word += static_cast<char>(std::tolower(letter));
  }
  return !names[0].empty() && word != "background";
}

}  // namespace tt
