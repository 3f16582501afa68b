// libtiff undoes compression, prediction and byte order. Strips, tiles, planes and odd depths are put together here.
#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <set>
#include <vector>

#include "core/param.hpp"
#include "core/pixels/texel.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/codecs/tiff/tiff_file.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

/// The current page's tags.
struct Page {
  explicit Page(const TiffFile& file) : file(file) {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    if (TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 1) extras.assign(kinds, kinds + count);
  }

  const TiffFile& file;
  long long width = file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  long long height = file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  int samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  int bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  int sample_format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  int compression = file.tag<std::uint16_t>(TIFFTAG_COMPRESSION);
  int photometric =
      file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  bool planar = file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  bool tiled = TIFFIsTiled(file.get()) != 0;
  long long block_width = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
  long long block_height = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                                 : std::min<long long>(file.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
  std::vector<std::uint16_t> extras;

  bool gray() const { return photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE; }

  /// Whether only libtiff's own conversion to 8-bit RGB makes sense of the samples.
  bool needs_conversion() const {
    if (photometric == PHOTOMETRIC_YCBCR) return compression != COMPRESSION_JPEG || planar;
    if (photometric == PHOTOMETRIC_SEPARATED) return samples < 4;
    return !gray() && photometric != PHOTOMETRIC_RGB && photometric != PHOTOMETRIC_PALETTE &&
           photometric != PHOTOMETRIC_CFA;
  }

  int colours() const {
    if (photometric == PHOTOMETRIC_SEPARATED) return 4;
    return photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR ? 3 : 1;
  }

  Alpha alpha() const {
    if (extras.empty() || extras[0] == EXTRASAMPLE_UNSPECIFIED || samples <= colours()) return Alpha::none;
    return extras[0] == EXTRASAMPLE_ASSOCALPHA ? Alpha::premultiplied : Alpha::straight;
  }

  /// How many samples make the page's main picture. Each further one is a part of its own.
  int main_samples() const {
    if (needs_conversion()) return samples;
    if (photometric == PHOTOMETRIC_PALETTE) return 1;
    if (photometric == PHOTOMETRIC_SEPARATED && alpha() != Alpha::straight) return colours();
    if (alpha() != Alpha::none) return colours() + 1;
    return samples <= 4 ? samples : colours();
  }
};

/// Some samples of a page.
struct Part {
  int page = 0;
  int first = 0;
  int count = 0;
  std::uint64_t directory = 0;  ///< Where the page's tags lie.
  bool auxiliary = false;       ///< The page is a thumbnail, a level of a pyramid, or a mask.
  long long skipped = 0;  ///< ImageJ describes only the first page of a large stack. So many bytes lie before this one.
};

/// Adds the parts of the current directory.
void add_page(std::vector<Part>& parts, std::set<std::array<long long, 6>>& kinds, const TiffFile& file, int number) {
  constexpr std::size_t most_parts = 1 << 20;
  const Page page(file);
  const bool auxiliary = (file.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
  const auto add = [&](int first, int count) {
    parts.push_back({number, first, count, TIFFCurrentDirOffset(file.get()), auxiliary});
    if (!auxiliary) kinds.insert({page.width, page.height, count, page.bits, page.sample_format, page.colours()});
  };
  add(0, page.main_samples());
  for (int sample = page.main_samples(); sample < page.samples; ++sample) add(sample, 1);
  if (parts.size() > most_parts) throw Error("it has over {} pages and further channels", most_parts);
}

/// The pages that follow the only one of an ImageJ stack, with no tags of their own.
void add_imagej_pages(std::vector<Part>& parts, const Reading& reading, const TiffFile& file) {
  const std::vector<std::string> words = split(file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""), "=\n");
  const auto key = std::ranges::find(words, "images");
  const Page page(file);
  if (words.empty() || words[0] != "ImageJ" || words.end() - key < 2 || page.compression != COMPRESSION_NONE ||
      page.tiled)
    return;
  check_size(page.width, page.height);
  const long long size = page.width * page.height * page.samples * page.bits / 8;
  const long long count = std::min(parse_count(key[1]).value_or(1), 1LL << 20);
  if (size == 0 || count > reading.file.size() / size) reading.cut_short();
  for (int number = 1; number < count; ++number)
    parts.push_back({number, 0, parts[0].count, parts[0].directory, false, number * size});
}

/// Pictures come before thumbnails.
std::vector<Part> list_parts(Reading& reading, const TiffFile& file) {
  std::vector<Part> parts;
  std::set<std::array<long long, 6>> kinds;
  std::vector<std::pair<int, std::uint64_t>> inner;  // A thumbnail's directory may hold that of its picture.
  for (int number = 0;; ++number) {
    add_page(parts, kinds, file, number);
    std::uint16_t count = 0;
    const std::uint64_t* offsets = nullptr;
    if (parts.back().auxiliary && TIFFGetField(file.get(), TIFFTAG_SUBIFD, &count, &offsets) == 1 && count > 0)
      inner.emplace_back(number, offsets[0]);
    if (TIFFLastDirectory(file.get()) != 0) break;
    file.check(TIFFReadDirectory(file.get()) == 1);
  }
  if (parts.size() == 1) add_imagej_pages(parts, reading, file);
  for (const auto& [number, offset] : inner) {
    file.check(TIFFSetSubDirectory(file.get(), offset) == 1);
    add_page(parts, kinds, file, number);
  }
  std::ranges::sort(parts, {}, [](const Part& part) { return std::tuple(part.auxiliary, part.page, part.first); });
  const auto pictures = std::ranges::count(parts, false, &Part::auxiliary);
  const auto name = [parts](long long number) {
    const Part& part = parts.at(number);
    return fmt::format("page {}{}{}", part.page, part.first == 0 ? "" : fmt::format(", channel {}", part.first),
                       part.auxiliary ? ", reduced or a mask" : "");
  };
  reading.picture.parts = {.count = std::ssize(parts),
                           .series = pictures > 0 ? pictures : std::ssize(parts),
                           .alike = kinds.size() == 1,
                           .name = name};
  return parts;
}

/// Checks what the page claims against the file, before anything is allocated for it.
void check_page(const Reading& reading, const Page& page) {
  check_size(page.width, page.height);
  if (TIFFIsCODECConfigured(page.compression) == 0) {
    const TIFFCodec* const codec = TIFFFindCODEC(page.compression);
    throw Error("it is a TIFF with {} compression, which libtiff does not read here",
                codec != nullptr ? codec->name : fmt::format("number {}", page.compression));
  }
  if (page.block_width < 1 || page.block_height < 1 || page.block_width > max_side || page.block_height > max_side)
    reading.damaged(fmt::format("its tiles are {}x{}", page.block_width, page.block_height));
  double best_ratio = std::numeric_limits<double>::infinity();
  if (page.compression == COMPRESSION_NONE) best_ratio = 1;
  if (page.compression == COMPRESSION_PACKBITS) best_ratio = 64;
  if (page.compression == COMPRESSION_LZW) best_ratio = 1400;
  if (page.compression == COMPRESSION_DEFLATE || page.compression == COMPRESSION_ADOBE_DEFLATE)
    best_ratio = best_deflate_ratio;
  const int whole_samples = page.photometric == PHOTOMETRIC_YCBCR ? 1 : page.samples;
  const long long pixels = std::max(page.width, page.block_width) * std::max(page.height, page.block_height);

  TIFF* const tiff = page.file.get();
  const std::uint32_t count = page.tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  if (count > reading.file.size()) reading.cut_short();
  std::uint32_t stored = 0;
  for (std::uint32_t block = 0; block < count; ++block) {
    const std::uint64_t start = TIFFGetStrileOffset(tiff, block);
    const std::uint64_t size = reading.file.size();
    if (start > size || TIFFGetStrileByteCount(tiff, block) > size - start) reading.cut_short();
    stored += start > 0 ? 1 : 0;
  }
  reading.check_claim(page.width, page.height,
                      static_cast<double>(pixels) * whole_samples * page.bits / 8 * stored / std::max(count, 1U),
                      best_ratio);
}

/// What a sample is once `widen` has made it whole bytes.
Number number_of(const Page& page) {
  using enum Number;
  const int format = page.sample_format;
  const auto size = static_cast<std::size_t>(std::bit_width((page.bits - 1U) / 8));  // 1, 2, 4 or 8 bytes.
  if (format == SAMPLEFORMAT_IEEEFP && (page.bits == 16 || page.bits == 32 || page.bits == 64))
    return std::array{f16, f32, f64}.at(size - 1);
  if (page.bits == 64 || (page.bits >= 1 && page.bits <= 32)) {
    if (format == SAMPLEFORMAT_INT) return std::array{i8, i16, i32, i64}.at(size);
    if (format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) return std::array{u8, u16, u32, u64}.at(size);
  }
  throw Error(
      "it is a TIFF with {}-bit samples of format {}; integers of up to 32 bits or of 64, and floats of 16, 32 and 64, "
      "are read",
      page.bits, page.sample_format);
}

/// Gives each of a row's `count` packed samples `size` bytes. The first bit is the highest, but libtiff has put 24-bit
/// samples into the host's order.
void widen(const Page& page, const unsigned char* from, long long count, int size, char* to) {
  std::uint64_t pending = 0;
  for (int held = 0; count > 0; --count, to += size) {
    for (; held < page.bits; held += 8) pending = pending << 8 | *from++;
    held -= page.bits;
    std::uint64_t value = pending >> held;
    if (page.bits == 24) value = __builtin_bswap32(value) >> 8;
    value <<= 64 - page.bits;
    value = page.sample_format == SAMPLEFORMAT_INT ? static_cast<std::int64_t>(value) >> (64 - page.bits)
                                                   : value >> (64 - page.bits);
    std::memcpy(to, &value, size);
  }
}

/// One plane of a strip or tile, decoded.
class Block {
 public:
  explicit Block(const Page& page) : page_(page) {}

  /// The plane's first sample. The block's corner is at (`left`, `top`).
  FileChannel read(int left, int top, int plane) {
    TIFF* const tiff = page_.file.get();
    const long long rows = page_.tiled ? page_.block_height : std::min(page_.block_height, page_.height - top);
    const long long size = rows * packed_pitch_;
    // GDAL leaves out blocks that are empty.
    const std::uint32_t block =
        page_.tiled ? TIFFComputeTile(tiff, left, top, 0, plane) : TIFFComputeStrip(tiff, top, plane);
    const bool sparse = TIFFGetStrileOffset(tiff, block) == 0 && TIFFGetStrileByteCount(tiff, block) == 0;
    if (sparse) std::fill_n(packed_.get(), size, 0);
    page_.file.check(
        sparse || (page_.tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, packed_.get(), size) == size);
    const long long pixel_size = samples_ * size_of(number_);
    if (page_.bits == 8 * size_of(number_))
      return {reinterpret_cast<char*>(packed_.get()), pixel_size, packed_pitch_, number_};

    const long long pitch = page_.block_width * pixel_size;
    widened_.resize(rows * pitch);
    for (long long y = 0; y < rows; ++y)
      widen(page_, &packed_[y * packed_pitch_], page_.block_width * samples_, size_of(number_), &widened_[y * pitch]);
    return {widened_.data(), pixel_size, pitch, number_};
  }

 private:
  const Page& page_;
  Number number_ = number_of(page_);
  long long samples_ = page_.planar ? 1 : page_.samples;
  long long packed_pitch_ = (page_.block_width * samples_ * page_.bits + 7) / 8;
  std::unique_ptr<unsigned char[]> packed_ =
      std::make_unique_for_overwrite<unsigned char[]>(packed_pitch_ * page_.block_height);
  std::vector<char> widened_;
};

void read_samples(const Page& page, const Part& part, const Frame& to) {
  std::vector<Block> blocks;
  while (std::ssize(blocks) < (page.planar ? part.count : 1)) blocks.emplace_back(page);
  std::vector<FileChannel> channels(part.count);
  const auto block_width = static_cast<int>(page.block_width);
  const auto block_height = static_cast<int>(page.block_height);
  for (int top = 0; top < to.desc.height; top += block_height) {
    for (int left = 0; left < to.desc.width; left += block_width) {
      const Frame area =
          to.part(left, top, std::min(block_width, to.desc.width - left), std::min(block_height, to.desc.height - top));
      if (page.planar) {
        for (int i = 0; i < part.count; ++i) channels[i] = blocks[i].read(left, top, part.first + i);
        read_channels(channels, area);
      } else {
        FileChannel first = blocks[0].read(left, top, 0);
        first.first += part.first * size_of(first.number);
        read_channels(first, size_of(first.number), area);
      }
    }
  }
}

/// Turns the first `count` channels, in which 0 is white, the usual way round.
void invert(const Page& page, const Frame& frame, int count) {
  with_number_type(frame.as_planes().number, [&]<class T>(T) {
    const auto inverted = [&](T value) -> T {
      if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(std::is_unsigned_v<T> && sizeof(T) == 4 ? (~0U >> (32 - page.bits)) - value : ~value);
      } else if constexpr (std::is_floating_point_v<T>) {
        return 1 - value;
      } else {
        return from_float<T>(1 - to_float(std::bit_cast<Half>(value)));
      }
    };
    for (const Plane& plane : std::span(frame.planes).first(count)) {
      for (int y = 0; y < frame.desc.height; ++y) {
        for (int x = 0; x < frame.desc.width; ++x)
          *reinterpret_cast<T*>(plane.at(x, y)) = inverted(plane.load<T>(x, y));
      }
    }
  });
}

/// A palette has 16 bits, but most hold 8-bit colours, widened in one of three ways.
void read_through_palette(Reading& reading, const Page& page, const Part& part) {
  std::array<const std::uint16_t*, 3> maps{};
  const Number number = number_of(page);
  if (number > Number::u16 || TIFFGetField(page.file.get(), TIFFTAG_COLORMAP, maps.data(), &maps[1], &maps[2]) != 1)
    reading.damaged("it has no palette that fits its samples");
  const auto all_entries = [&](auto holds) {
    return std::ranges::all_of(
        maps, [&](const std::uint16_t* map) { return std::all_of(map, map + (1 << page.bits), holds); });
  };
  const bool unwidened = all_entries([](int entry) { return entry < 256; });
  const bool narrow = unwidened || all_entries([](int entry) { return entry % 257 == 0; }) ||
                      all_entries([](int entry) { return entry % 256 == 0; });

  const ImageView to = reading.allocate(page.width, page.height, narrow ? Sample::u8 : Sample::u16, 3);
  const Frame frame = Frame::allocate(to.desc.with_sample(stored_as(number)).with_channels(1));
  const ImageView indices = frame.view();
  read_samples(page, part, frame);
  const auto look_up = [&]<class T>(T, int shift) {
    for (int y = 0; y < to.desc.height; ++y) {
      for (int x = 0; x < to.desc.width; ++x) {
        const int index = number == Number::u8 ? indices.row<std::uint8_t>(y)[x] : indices.row<std::uint16_t>(y)[x];
        const auto entry = [&](int colour) { return static_cast<T>(maps.at(colour)[index] >> shift); };
        to.row<Texel<T, 4>>(y)[x] = {{entry(0), entry(1), entry(2), from_float<T>(1)}};
      }
    }
  };
  narrow ? look_up(std::uint8_t{}, unwidened ? 0 : 8) : look_up(std::uint16_t{}, 0);
}

/// OpenCV writes three channels of floats so.
void read_log_luv(Reading& reading, const Page& page) {
  TIFFSetField(page.file.get(), TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
  const Page floats(page.file);
  const Frame frame = reading.allocate(page.width, page.height, Number::f32, floats.samples < 3 ? 1 : 3);
  read_samples(floats, {.count = frame.desc.format.channels}, frame);
  reading.colour = linear_srgb;
  if (frame.desc.gray()) return;
  const ColourTransform from_xyz =
      transform_between(described({{{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}}}, Transfer::linear), linear_srgb);
  for (Rgba& c : std::span(frame.view().row<Rgba>(0), frame.desc.pixels())) c = from_xyz(c);
}

/// libtiff's own conversion would cut these to 8 bits. Floats keep both their precision and their gamut.
void read_deep_lab(Reading& reading, const Page& page) {
  const ImageView to = reading.allocate(page.width, page.height, Sample::f32, 3);
  const Frame stored = Frame::allocate(to.desc.with_sample(Sample::u16));
  read_samples(page, {.count = 3}, stored);
  // From XYZ under D50 to sRGB's primaries, by Bradford's method.
  const auto to_rgb = [](float x, float y, float z) {
    return Rgba{3.1338561F * x - 1.6168667F * y - 0.4906146F * z, -0.9787684F * x + 1.9161415F * y + 0.0334540F * z,
                0.0719453F * x - 0.2289914F * y + 1.4052427F * z, 1};
  };
  const auto linear = [](float f) { return f > 6.0F / 29 ? f * f * f : (f - 4.0F / 29) * 108 / 841; };
  for (int y = 0; y < to.desc.height; ++y) {
    for (int x = 0; x < to.desc.width; ++x) {
      const float lightness = (stored.planes[0].load<std::uint16_t>(x, y) * 100.0F / 65535 + 16) / 116;
      const float a = stored.planes[1].load<std::int16_t>(x, y) / 256.0F;
      const float b = stored.planes[2].load<std::int16_t>(x, y) / 256.0F;
      to.row<Rgba>(y)[x] =
          to_rgb(0.96422F * linear(lightness + a / 500), linear(lightness), 0.82521F * linear(lightness - b / 200));
    }
  }
  reading.profile.clear();
  reading.colour = linear_srgb;
}

void read_converted(Reading& reading, const Page& page) {
  if (page.bits > 8)
    throw Error("it is a TIFF of photometric kind {} with {}-bit samples, which is not read", page.photometric,
                page.bits);
  std::array<char, 1024> why{};
  if (TIFFRGBAImageOK(page.file.get(), why.data()) == 0) throw Error("libtiff cannot read this TIFF: {}", why.data());
  const ImageView to = reading.allocate(page.width, page.height, Sample::u8, 3);
  // Asking for the file's own orientation leaves the rows as they are.
  page.file.check(TIFFReadRGBAImageOriented(page.file.get(), page.width, page.height, to.row<std::uint32_t>(0),
                                            reading.orientation, 1) == 1);
  fill_fourth_channel(to);
}

Frame read_directly(Reading& reading, const Page& page, const Part& part, Alpha alpha = Alpha::none) {
  if (page.photometric == PHOTOMETRIC_YCBCR) TIFFSetField(page.file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  Frame frame = reading.allocate(page.width, page.height, number_of(page), part.count, alpha);
  read_samples(page, part, frame);
  if (!is_float(frame.desc.format.sample)) stretch_samples(frame.view(), (1U << page.bits) - 1);
  if (part.first == 0 && page.photometric == PHOTOMETRIC_MINISWHITE) invert(page, frame, 1);
  return frame;
}

void read_inks(Reading& reading, const Page& page, const Part& part) {
  if (number_of(page) > Number::f32) throw Error("it is a CMYK TIFF of signed or wide numbers, which is not read");
  const Frame inks = read_directly(reading, page, {part.page, 0, 4});
  invert(page, inks, 4);
  reading.convert_inks(inks.view());
  Frame colours = reading.picture.frame;
  const bool has_alpha = part.count > 4;
  if (has_alpha) pack(read_directly(reading, page, {part.page, 4, 1}).view(), {.planes = {colours.planes[3]}});
  colours.desc = has_alpha ? inks.desc.with_channels(4, Alpha::straight) : inks.desc.with_channels(3);
  reading.picture.frame = colours;
}

void read_part(Reading& reading, TiffFile& file, const Part& part) {
  file.start_page();
  file.check(TIFFSetSubDirectory(file.get(), part.directory) == 1);
  const Page page(file);
  check_page(reading, page);
  exif::read_tiff(reading, static_cast<long long>(part.directory));
  std::uint32_t size = 0;
  const char* profile = nullptr;
  if (part.first == 0 && TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &size, &profile) == 1)
    reading.profile.assign(profile, size);
  reading.colour = part.first > 0 ? plain_data : stated_encoding(file.tag<const char*>(TIFFTAG_SOFTWARE, ""));

  file.skip_before_pixels(part.skipped);

  if (page.compression == COMPRESSION_SGILOG || page.compression == COMPRESSION_SGILOG24) {
    read_log_luv(reading, page);
  } else if (page.photometric == PHOTOMETRIC_CIELAB && page.samples == 3 && number_of(page) == Number::u16 &&
             page.bits == 16) {
    read_deep_lab(reading, page);
  } else if (page.needs_conversion()) {
    read_converted(reading, page);
  } else if (part.first > 0) {
    read_directly(reading, page, part);
  } else if (page.photometric == PHOTOMETRIC_PALETTE) {
    read_through_palette(reading, page, part);
  } else if (page.photometric == PHOTOMETRIC_SEPARATED) {
    read_inks(reading, page, part);
  } else {
    // OpenCV does not say that its fourth sample is alpha.
    const bool unstated = page.photometric == PHOTOMETRIC_RGB && page.samples == 4 && page.bits <= 16 &&
                          page.sample_format == SAMPLEFORMAT_UINT &&
                          reading.picture.metadata.find(Tag::Directory::main, TIFFTAG_EXTRASAMPLES) == nullptr;
    read_directly(reading, page, part, unstated ? Alpha::straight : page.alpha());
  }
}

}  // namespace

PartDecoder open_tiff(Reading& reading) {
  const auto file = std::make_shared<TiffFile>(reading.file);
  return [file, parts = list_parts(reading, *file)](Reading& part, long long number) {
    read_part(part, *file, parts[number]);
  };
}

}  // namespace tt
