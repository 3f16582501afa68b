// Netpbm's PBM, PGM and PPM, in text and in binary, and PFM, which has their kind of header.

#include "core/param.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
constexpr std::string_view word_ends = " \t\r\n\v\f#";

/// The words of a file, after its signature.
class Scanner {
 public:
  explicit Scanner(const Reading& reading) : reading_(reading), rest_(reading.bytes.substr(2)) {}

  std::string_view word(std::size_t longest = std::string_view::npos) {
    skip_to(rest_.find_first_not_of(white_space));
    while (rest_[0] == '#') {
      skip_comment();
      skip_to(rest_.find_first_not_of(white_space));
    }
    const std::string_view start = rest_.substr(0, longest);
    const std::string_view taken = start.substr(0, start.find_first_of(word_ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  long long count(const char* what, std::size_t longest = std::string_view::npos) {
    const auto number = parse_count(word(longest));
    if (!number) reading_.damaged(fmt::format("its {} is not a whole number", what));
    return *number;
  }

  /// The binary data after the header. One white byte comes between them; a header written on Windows has two, which
  /// the file's size shows.
  const char* data(long long size) {
    if (rest_.starts_with('#')) skip_comment();
    const long long gap = rest_.starts_with("\r\n") && std::ssize(rest_) == size + 2 ? 2 : 1;
    if (std::ssize(rest_) < gap + size) reading_.cut_short();
    return &rest_[gap];
  }

 private:
  void skip_to(std::size_t place) {
    if (place == std::string_view::npos) reading_.cut_short();
    rest_.remove_prefix(place);
  }
  void skip_comment() { skip_to(rest_.find_first_of("\r\n")); }

  const Reading& reading_;
  std::string_view rest_;
};

/// Sets each sample to `value(x, y)`, which is called once for each channel, in the file's order.
template <class T, class Value>
void fill(const ImageView& view, Value value) {
  const Format format = view.desc.format;
  for (int y = 0; y < view.desc.height; ++y) {
    for (int x = 0; x < view.desc.width; ++x) {
      for (T& sample : std::span(view.row<T>(y) + x * format.stored_channels(), format.channels))
        sample = static_cast<T>(value(x, y));
    }
  }
  if (format.channels == 3) fill_fourth_channel(view);
}

/// In a bitmap, 1 is black.
void read_bits(Reading& reading, Scanner& scanner, long long width, long long height) {
  const long long pitch = (width + 7) / 8;
  const char* const data = scanner.data(pitch * height);
  fill<std::uint8_t>(reading.allocate(width, height, Sample::u8, 1), [&](int x, int y) {
    return (static_cast<unsigned char>(data[y * pitch + x / 8]) >> (7 - x % 8) & 1) != 0 ? 0 : 255;
  });
}

}  // namespace

bool looks_like_pnm(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' &&
         word_ends.find(bytes[2]) != std::string_view::npos;
}

void decode_pnm(Reading& reading) {
  const int kind = reading.bytes[1] - '1';
  const bool text = kind < 3;
  const bool bitmap = kind % 3 == 0;
  const int channels = kind % 3 == 2 ? 3 : 1;
  Scanner scanner(reading);
  const long long width = scanner.count("width");
  const long long height = scanner.count("height");
  check_size(width, height);
  if (bitmap && !text) {
    read_bits(reading, scanner, width, height);
    return;
  }

  const long long most = bitmap ? 1 : scanner.count("largest value");
  if (most < 1 || most > 65535) reading.damaged("its largest value is not from 1 to 65535");
  const Sample sample = most > 255 ? Sample::u16 : Sample::u8;
  const long long pixel_size = channels * size_of(sample);
  const auto too_large = [&] { reading.damaged(fmt::format("a sample is above its largest value, {}", most)); };
  reading.check_claim(width, height, static_cast<double>(width * height * channels));
  const char* const data = text ? nullptr : scanner.data(width * height * pixel_size);
  const ImageView view = reading.allocate(width, height, sample, channels);
  if (text) {
    const auto next = [&](int /*x*/, int /*y*/) {
      const long long value = scanner.count("pixel data", bitmap ? 1 : 32);
      if (value > most) too_large();
      return bitmap ? 1 - value : value;
    };
    sample == Sample::u8 ? fill<std::uint8_t>(view, next) : fill<std::uint16_t>(view, next);
  } else {
    read_channels({data, pixel_size, pixel_size * width, as_number(sample), true}, size_of(sample), view);
  }
  if (!stretch_samples(view, most)) too_large();
}

// The scale's sign gives the byte order. Its size names a unit, which readers ignore. Rows go from the bottom up.
void decode_pfm(Reading& reading) {
  const int channels = reading.bytes[1] == 'F' ? 3 : 1;
  Scanner scanner(reading);
  const long long width = scanner.count("width");
  const long long height = scanner.count("height");
  check_size(width, height);
  const std::string_view scale = scanner.word();
  if (scale.find_first_not_of("+-.0123456789eE") != std::string_view::npos)
    reading.damaged("its scale is not a number");
  const long long pixel_size = channels * size_of(Sample::f32);
  const long long pitch = width * pixel_size;
  const char* const top = scanner.data(pitch * height) + (height - 1) * pitch;
  read_channels({top, pixel_size, -pitch, Number::f32, !scale.starts_with('-')}, sizeof(float),
                reading.allocate(width, height, Sample::f32, channels));
}

std::string encode_pfm(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  std::string bytes = fmt::format("P{}\n{} {}\n-1.0\n", desc.format.channels == 1 ? 'f' : 'F', desc.width, desc.height);
  append_packed(bytes, writing.view, true);
  return bytes;
}

}  // namespace tt
