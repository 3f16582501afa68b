#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <map>

#include "core/format_table.hpp"
#include "core/param.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

using Names = std::vector<std::string>;

class MemoryStream : public Imf::IStream {
 public:
  explicit MemoryStream(std::string_view bytes) : IStream(""), bytes_(bytes) {}

  bool read(char to[], int size) override {
    // OpenEXR 3.3 reads its header in blocks, and takes what there was of one that threw.
    const std::size_t given = size < 0 || place_ > bytes_.size() ? 0 : bytes_.copy(to, size, place_);
    place_ += given;
    if (std::cmp_not_equal(given, size)) {
      ran_out = true;
      throw Iex::InputExc("the file is cut short");
    }
    return place_ < bytes_.size();
  }
  std::uint64_t tellg() override { return place_; }
  void seekg(std::uint64_t place) override { place_ = place; }

  bool ran_out = false;

 private:
  std::string_view bytes_;
  std::uint64_t place_ = 0;
};

/// Channels that make one picture.
struct Layer {
  int part = 0;
  std::string prefix;  ///< Such as "diffuse.".
  Names channels;      ///< Without the prefix.
  std::string label;

  bool has_chroma() const { return channels.size() > 2 && channels[1] == "RY"; }
  bool has_alpha() const { return channels.size() % 2 == 0 && (channels.back() == "A" || channels.back() == "a"); }
};

/// Takes the names in `wanted`, in either case, out of `names`, if they are all there.
Names take_group(Names& names, const Names& wanted) {
  Names group;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find_if(names, [&](const std::string& other) {
      return std::ranges::equal(name, other, [](char a, unsigned char b) { return a == std::toupper(b); });
    });
    if (found == names.end()) return {};
    group.push_back(*found);
  }
  for (const std::string& name : group) std::erase(names, name);
  return group;
}

void add_layers(std::vector<Layer>& layers, const Imf::Header& header, int part) {
  std::map<std::string, Names> by_prefix;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    const std::string name = channel.name();
    const std::size_t start = name.rfind('.') + 1;
    by_prefix[name.substr(0, start)].push_back(name.substr(start));
  }
  for (auto& entry : by_prefix) {
    const std::string& prefix = entry.first;
    Names& names = entry.second;
    const auto add = [&](const Names& group) {
      const std::string label =
          fmt::format("{}{}{}", header.hasName() ? header.name() + ": " : "", prefix, fmt::join(group, ","));
      if (!group.empty()) layers.push_back({part, prefix, group, label});
    };
    for (const char* group : {"R G B A", "R G B", "Y RY BY A", "Y RY BY", "X Y Z", "R G", "U V", "X Y", "Y A", "Y"})
      add(take_group(names, split(group, " ")));
    for (const std::string& name : names) add({name});
  }
}

long long width_of(const Imath::Box2i& box) { return 1LL + box.max.x - box.min.x; }
long long height_of(const Imath::Box2i& box) { return 1LL + box.max.y - box.min.y; }

/// `view` covers `window`.
Imf::FrameBuffer slices_over(const ImageView& view, const Names& channels, const Imath::Box2i& window) {
  const Format format = view.desc.format;
  Imf::FrameBuffer slices;
  for (int lane = 0; const std::string& name : channels) {
    slices.insert(
        name, Imf::Slice::Make(format.sample == Sample::f16 ? Imf::HALF : Imf::FLOAT,
                               view.data + size_of(format.sample) * lane++, window, format.pixel_size(), view.pitch));
  }
  return slices;
}

void check_header(const Reading& reading, const Imf::Header& header) {
  if (header.hasType() && Imf::isDeepData(header.type()))
    throw Error("it holds deep samples, not a picture; flatten it first");
  check_size(width_of(header.displayWindow()), height_of(header.displayWindow()));
  const long long width = width_of(header.dataWindow());
  const long long height = height_of(header.dataWindow());
  double data_size = 0;
  for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
    const Imf::Channel& channel = entry.channel();
    data_size += (channel.type == Imf::HALF ? 2.0 : 4.0) * static_cast<double>(width) * static_cast<double>(height) /
                 channel.xSampling / channel.ySampling;
  }
  double best_ratio = std::numeric_limits<double>::infinity();
  if (header.compression() == Imf::NO_COMPRESSION) best_ratio = 1;
  if (header.compression() == Imf::RLE_COMPRESSION) best_ratio = 64;
  if (header.compression() == Imf::ZIPS_COMPRESSION || header.compression() == Imf::ZIP_COMPRESSION)
    best_ratio = best_deflate_ratio;
  reading.check_claim(width, height, data_size, best_ratio);
}

/// OpenEXR rebuilds RGB from luminance and chroma only in a file's first part.
void read_chroma(const Reading& reading, const Layer& layer, const ImageView& to) {
  if (layer.part != 0) throw Error("OpenEXR reads luminance and chroma only in a file's first part");
  MemoryStream stream(reading.bytes);
  Imf::RgbaInputFile file(stream, layer.prefix.substr(0, layer.prefix.size() - 1), 0);
  const Imath::Box2i window = file.dataWindow();
  file.setFrameBuffer(Imf::ComputeBasePointer(to.row<Imf::Rgba>(0), window), 1, to.desc.width);
  file.readPixels(window.min.y, window.max.y);
}

/// Replaces the picture, which is the data window, by the display window.
void place_in_display_window(Reading& reading, const Imath::Box2i& data, const Imath::Box2i& display) {
  const Frame pixels = reading.picture.frame;
  const ImageDesc& desc = pixels.desc;
  const ImageView to =
      reading.allocate(width_of(display), height_of(display), desc.format.sample, desc.format.channels, desc.alpha);
  std::fill_n(to.data, to.desc.byte_size(), 0);
  const Imath::Box2i both({std::max(data.min.x, display.min.x), std::max(data.min.y, display.min.y)},
                          {std::min(data.max.x, display.max.x), std::min(data.max.y, display.max.y)});
  const auto shared_part = [&](const ImageView& view, const Imath::Box2i& window) {
    return view.part(both.min.x - window.min.x, both.min.y - window.min.y, both.size().x + 1, both.size().y + 1);
  };
  if (!both.isEmpty()) unpack(Frame::over(shared_part(pixels.view(), data), nullptr), shared_part(to, display));
  if (both != data) reading.picture.notes.emplace_back("its pixels outside the display window were left out");
}

/// Opening a file reads a table whose length the first header gives, so that header is checked alone.
void check_first_size(MemoryStream& stream) {
  std::array<int, 2> signature_and_version{};
  stream.read(reinterpret_cast<char*>(signature_and_version.data()), sizeof(signature_and_version));
  Imf::Header header;
  header.readFrom(stream, signature_and_version[1]);
  check_size(width_of(header.dataWindow()), height_of(header.dataWindow()));
  stream.seekg(0);
}

void read(Reading& reading, MemoryStream& stream) {
  check_first_size(stream);
  Imf::MultiPartInputFile file(stream, 0, false);
  std::vector<Layer> layers;
  for (int part = 0; part < file.parts(); ++part) add_layers(layers, file.header(part), part);
  if (layers.empty()) reading.damaged("it has no channels");
  const Layer& layer =
      layers[reading.choose_part(std::ssize(layers), [layers](long long i) { return layers.at(i).label; })];
  const Imf::Header& header = file.header(layer.part);
  check_header(reading, header);
  if (!file.partComplete(layer.part)) reading.damaged("it was not written to its end");

  Names names;
  for (const std::string& name : layer.channels) names.push_back(layer.prefix + name);
  const bool halves = layer.has_chroma() || std::ranges::all_of(names, [&](const std::string& name) {
                        return header.channels()[name].type == Imf::HALF;
                      });
  const Imath::Box2i window = header.dataWindow();
  const ImageView view =
      reading.allocate(width_of(window), height_of(window), halves ? Sample::f16 : Sample::f32,
                       static_cast<int>(names.size()), layer.has_alpha() ? Alpha::premultiplied : Alpha::none);
  if (layer.has_chroma()) {
    read_chroma(reading, layer, view);
  } else {
    Imf::InputPart part(file, layer.part);
    part.setFrameBuffer(slices_over(view, names, window));
    part.readPixels(window.min.y, window.max.y);
  }
  if (window != header.displayWindow()) place_in_display_window(reading, window, header.displayWindow());
  if (names.size() == 3) fill_fourth_channel(reading.picture.frame.view());
  reading.picture.frame.desc.colour = linear_srgb;
  if (Imf::hasChromaticities(header) && Imf::chromaticities(header) != Imf::Chromaticities())
    reading.picture.notes.emplace_back("its primaries are not those of Rec. 709, and are shown as if they were");
}

}  // namespace

void decode_exr(Reading& reading) {
  MemoryStream stream(reading.bytes);
  try {
    read(reading, stream);
  } catch (const Iex::BaseExc& error) {
    if (stream.ran_out) reading.cut_short();
    const std::string_view cause = error.what();
    const std::size_t after_name = cause.rfind("\"\". ");  // OpenEXR was given no name for the file.
    throw Error("damaged or unsupported OpenEXR: {}",
                cause.substr(after_name == std::string_view::npos ? 0 : after_name + 4));
  }
}

std::string encode_exr(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  Names names = split(desc.lanes() <= Lanes::gray_alpha ? "Y A" : "R G B A", " ");
  names.resize(desc.format.channels);
  Imf::Header header(desc.width, desc.height);
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const std::string& name : names)
    header.channels().insert(name, Imf::Channel(desc.format.sample == Sample::f16 ? Imf::HALF : Imf::FLOAT));
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header, 0);
    file.setFrameBuffer(slices_over(writing.view, names, header.dataWindow()));
    file.writePixels(desc.height);
  }
  return stream.str();
}

}  // namespace tt
