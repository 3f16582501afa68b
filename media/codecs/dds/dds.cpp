// DirectDraw surfaces: a header, and then each layer or face with its mipmaps. Each mipmap of a volume has its slices.
#include <algorithm>
#include <bit>
#include <map>

#include "core/pixels/texel.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/dds/block_compression.hpp"
#include "media/codecs/samples.hpp"

namespace tt {
namespace {

using bc::Kind;
using enum Sample;

/// Compressed in blocks, or packed into a word under `masks`, or else plain samples.
struct Layout {
  Format format;
  std::optional<Kind> compression;
  bool is_signed = false;
  std::array<std::uint32_t, 4> masks{};
  int word_size = 0;

  long long bytes(long long width, long long height) const {
    if (compression) return (width + 3) / 4 * ((height + 3) / 4) * bc::block_size(*compression);
    return width * height * (word_size > 0 ? word_size : format.channels * size_of(format.sample));
  }
};

/// By DXGI's number. Those for sRGB and without a type are read as the plain ones beside them.
std::optional<Layout> layout_of(std::uint32_t code) {
  const auto packed = [](int size, std::array<std::uint32_t, 4> masks, Sample sample = u8) {
    return Layout{
        .format = {sample, static_cast<unsigned char>(masks[3] != 0 ? 4 : 3)}, .masks = masks, .word_size = size};
  };
  static const std::map<std::uint32_t, Layout> layouts{{2, {{f32, 4}}},
                                                       {6, {{f32, 3}}},
                                                       {10, {{f16, 4}}},
                                                       {11, {{u16, 4}}},
                                                       {16, {{f32, 2}}},
                                                       {24, packed(4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, u16)},
                                                       {28, {{u8, 4}}},
                                                       {34, {{f16, 2}}},
                                                       {35, {{u16, 2}}},
                                                       {40, {{f32, 1}}},
                                                       {41, {{f32, 1}}},
                                                       {49, {{u8, 2}}},
                                                       {54, {{f16, 1}}},
                                                       {56, {{u16, 1}}},
                                                       {61, {{u8, 1}}},
                                                       {65, {{u8, 1}}},
                                                       {71, {{u8, 4}, Kind::bc1}},
                                                       {74, {{u8, 4}, Kind::bc2}},
                                                       {77, {{u8, 4}, Kind::bc3}},
                                                       {80, {{u8, 1}, Kind::bc4}},
                                                       {81, {{f32, 1}, Kind::bc4, true}},
                                                       {83, {{u8, 2}, Kind::bc5}},
                                                       {84, {{f32, 2}, Kind::bc5, true}},
                                                       {85, packed(2, {0xF800, 0x7E0, 0x1F})},
                                                       {87, packed(4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000})},
                                                       {88, packed(4, {0xFF0000, 0xFF00, 0xFF})},
                                                       {95, {{f16, 3}, Kind::bc6}},
                                                       {96, {{f16, 3}, Kind::bc6, true}},
                                                       {98, {{u8, 4}, Kind::bc7}}};
  static const std::map<std::uint32_t, std::uint32_t> aliases{
      {27, 28}, {29, 28}, {70, 71}, {72, 71}, {73, 74}, {75, 74}, {76, 77}, {78, 77}, {79, 80},
      {82, 83}, {90, 87}, {91, 87}, {92, 88}, {93, 88}, {94, 95}, {97, 98}, {99, 98}};
  const auto found = layouts.find(aliases.contains(code) ? aliases.at(code) : code);
  return found == layouts.end() ? std::nullopt : std::optional(found->second);
}

/// The file's first words, with those of the DX10 extension if it has one.
struct Header {
  std::array<std::uint32_t, 37> words{};

  std::string_view four_letters() const {
    return (words[20] & 4) != 0 ? std::string_view(reinterpret_cast<const char*>(&words[21]), 4) : "";
  }
  bool extended() const { return four_letters() == "DX10"; }
  long long size() const { return extended() ? 148 : 128; }
  long long width(int mip) const { return std::max(words[4] >> mip, 1U); }
  long long height(int mip) const { return std::max(words[3] >> mip, 1U); }
  long long slices(int mip) const { return (words[28] & 0x200000) != 0 ? std::max(words[6] >> mip, 1U) : 1; }
  int mips() const { return static_cast<int>(std::clamp(words[7], 1U, 16U)); }

  long long layers() const {
    if (extended()) return std::max(words[35], 1U) * ((words[34] & 4) != 0 ? 6LL : 1LL);
    return std::max(std::popcount(words[28] & 0xFC00), 1);
  }

  Alpha alpha() const {
    const std::uint32_t mode = extended() ? words[36] & 7 : 0;
    if (mode == 2 || four_letters() == "DXT2" || four_letters() == "DXT4") return Alpha::premultiplied;
    return mode == 4 ? Alpha::none : Alpha::straight;
  }

  Layout layout() const {
    if (four_letters().empty()) return masked_layout();
    static const std::map<std::string_view, std::uint32_t> by_name{
        {"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
        {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}};
    static const std::map<std::uint32_t, std::uint32_t> by_number{{36, 11},  {111, 54}, {112, 34}, {113, 10},
                                                                  {114, 41}, {115, 16}, {116, 2}};
    std::uint32_t code = extended() ? words[32] : 0;
    if (by_name.contains(four_letters())) code = by_name.at(four_letters());
    if (by_number.contains(words[21])) code = by_number.at(words[21]);
    if (const std::optional<Layout> found = layout_of(code)) return *found;
    throw Error("it is a DDS in {}, which is not read",
                extended() ? fmt::format("DXGI's format {}", code) : fmt::format("the format {:#x}", words[21]));
  }

  Layout masked_layout() const {
    Layout layout{.format = {u8, 0}, .word_size = static_cast<int>(words[22] / 8)};
    for (const std::uint32_t mask : {words[23], words[24], words[25], (words[20] & 3) != 0 ? words[26] : 0}) {
      if (mask != 0) layout.masks.at(layout.format.channels++) = mask;
      if (std::popcount(mask) > 8) layout.format.sample = u16;
    }
    if (layout.format.channels == 0 || layout.word_size < 1 || layout.word_size > 4)
      throw Error("damaged DDS: its header gives no pixel format");
    return layout;
  }
};

void store(const ImageView& to, int x, int y, Rgba c) {
  if (x >= to.desc.width || y >= to.desc.height) return;
  with_texel_type(to.desc.format, [&]<class Stored>(Stored) { to.row<Stored>(y)[x] = encode<Stored>(c, Lanes::pair); });
}

void decode_surface(const Layout& layout, const char* bytes, const ImageView& to) {
  const ImageDesc& desc = to.desc;
  if (layout.compression) {
    const int size = bc::block_size(*layout.compression);
    const int across = divide_up(desc.width, 4);
    for (int block = 0; block < across * divide_up(desc.height, 4); ++block, bytes += size) {
      const bc::Pixels pixels = bc::decode(*layout.compression, layout.is_signed, {bytes, size});
      for (int i = 0; i < 16; ++i) store(to, block % across * 4 + i % 4, block / across * 4 + i / 4, pixels.at(i));
    }
  } else if (layout.word_size > 0) {
    for (int i = 0; i < desc.pixels(); ++i, bytes += layout.word_size) {
      std::uint32_t word = 0;
      std::memcpy(&word, bytes, layout.word_size);
      const auto field = [&](int k) {
        return static_cast<float>(word & layout.masks.at(k)) / static_cast<float>(std::max(layout.masks.at(k), 1U));
      };
      store(to, i % desc.width, i / desc.width, {field(0), field(1), field(2), field(3)});
    }
  } else {
    read_channels({bytes, layout.bytes(1, 1), layout.bytes(desc.width, 1), as_number(desc.format.sample)},
                  size_of(desc.format.sample), to);
  }
  if (desc.format.channels == 3) fill_fourth_channel(to);
}

struct Surface {
  int mip;
  long long layer;
  long long offset;
};

}  // namespace

PartDecoder open_dds(Reading& reading) {
  Header header;
  reading.file.read(0, {reinterpret_cast<char*>(header.words.data()), sizeof(header.words)});
  if (reading.file.size() < header.size()) reading.cut_short();
  check_size(header.words[4], header.words[3]);
  const Layout layout = header.layout();
  constexpr long long most_layers = 1 << 16;
  if (header.layers() > most_layers || header.slices(0) > most_layers / header.layers())
    throw Error("it has over {} layers", most_layers);

  std::vector<Surface> surfaces;
  long long offset = header.size();
  for (long long layer = 0; layer < header.layers(); ++layer) {
    for (int mip = 0; mip < header.mips(); ++mip) {
      for (long long slice = 0; slice < header.slices(mip); ++slice) {
        surfaces.push_back({mip, layer * header.slices(mip) + slice, offset});
        offset += layout.bytes(header.width(mip), header.height(mip));
      }
    }
  }
  if (offset > reading.file.size()) reading.cut_short();
  std::ranges::sort(surfaces, {}, [](const Surface& one) { return std::pair(one.mip, one.layer); });
  std::vector<std::string> names(surfaces.size());
  std::ranges::transform(surfaces, names.begin(),
                         [](const Surface& one) { return fmt::format("layer {}, mip {}", one.layer, one.mip); });
  reading.picture.parts = Parts::named(std::move(names), header.layers() * header.slices(0));
  if (is_float(layout.format.sample) && layout.format.channels > 2) reading.colour = linear_srgb;

  return [=](Reading& part, long long number) {
    const Surface& surface = surfaces[number];
    const bool has_alpha = layout.format.channels == 4 ||
                           (layout.format.channels == 2 && layout.word_size > 0 && (header.words[20] & 1) != 0);
    const ImageView view = part.allocate(header.width(surface.mip), header.height(surface.mip), layout.format.sample,
                                         layout.format.channels, has_alpha ? header.alpha() : Alpha::none);
    decode_surface(layout, part.file.read(surface.offset, layout.bytes(view.desc.width, view.desc.height)).data(),
                   view);
  };
}

}  // namespace tt
