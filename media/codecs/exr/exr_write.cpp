#include <ImfInputPart.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <list>

#include "core/param.hpp"
#include "core/pixels/format_table.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/exr/exr_file.hpp"

namespace tt::exr {
namespace {

/// A part of the file that is to be written, with the memory of the channels that pass through.
struct Part {
  Imf::Header header;
  Imf::FrameBuffer slices;
  std::list<std::vector<char>> planes;
};

Names usual_names(const ImageDesc& desc) {
  Names names = split(desc.lanes() <= Lanes::gray_alpha ? "Y A" : "R G B A", " ");
  names.resize(desc.format.channels);
  return names;
}

void record_colour(Imf::Header& header, Colour colour) {
  header.erase(encoding_attribute);
  if (!colour.linear()) header.insert(encoding_attribute, Imf::StringAttribute(encoding_statement(colour)));
  if (!colour.linear() || (colour == linear_srgb && !Imf::hasChromaticities(header))) return;
  const auto point = [xy = primaries_of(colour)](int i) { return Imath::V2f(Imath::V2d(xy.at(i)[0], xy.at(i)[1])); };
  Imf::addChromaticities(header, {point(0), point(1), point(2), point(3)});
}

/// The picture is the part's display window, and lies inside its data window.
void add_picture(Part& part, const ImageView& view, const Names& names) {
  const Imf::PixelType type = view.desc.format.sample == Sample::f16 ? Imf::HALF : Imf::FLOAT;
  const Imath::Box2i window = part.header.dataWindow();
  const Imath::V2i corner = part.header.displayWindow().min - window.min;
  ImageView whole = view;
  if (window != part.header.displayWindow()) {
    whole.desc = view.desc.with_size(static_cast<int>(width_of(window)), static_cast<int>(height_of(window)));
    whole.pitch = whole.desc.row_size();
    whole.data = reinterpret_cast<unsigned char*>(part.planes.emplace_back(whole.desc.byte_size()).data());
    unpack(Frame::over(view, nullptr), whole.part(corner.x, corner.y, view.desc.width, view.desc.height));
  }
  record_colour(part.header, view.desc.colour);
  const Imf::FrameBuffer slices = slices_over(whole, names, window, type);
  for (const std::string& name : names) {
    part.header.channels().insert(name, Imf::Channel(type));
    part.slices.insert(name, slices[name]);
  }
}

/// Reads all of a part's channels but `left_out`, as they are stored. Lossy compression would change them again.
Part passed_through(Imf::MultiPartInputFile& file, int number, const Names& left_out) {
  const Imf::Header& header = file.header(number);
  Part part{header};
  for (const char* name : {"tiles", "chunkCount", "preview"}) part.header.erase(name);
  part.header.setType(Imf::SCANLINEIMAGE);
  part.header.lineOrder() = Imf::INCREASING_Y;
  part.header.compression() = Imf::ZIP_COMPRESSION;
  part.header.channels() = {};
  Imath::Box2i& window = part.header.dataWindow();
  if (!left_out.empty()) window.extendBy(header.displayWindow());
  check_size(width_of(window), height_of(window));
  for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
    if (std::ranges::count(left_out, entry.name()) > 0) continue;
    const Imf::Channel& channel = entry.channel();
    std::vector<char>& plane =
        part.planes.emplace_back(width_of(window) * height_of(window) * (channel.type == Imf::HALF ? 2 : 4));
    part.header.channels().insert(entry.name(), channel);
    part.slices.insert(
        entry.name(), Imf::Slice::Make(channel.type, plane.data(), window, 0, 0, channel.xSampling, channel.ySampling));
  }
  if (part.planes.empty()) return part;
  Imf::InputPart input(file, number);
  input.setFrameBuffer(part.slices);
  input.readPixels(header.dataWindow().min.y, header.dataWindow().max.y);
  return part;
}

/// A header that has passed through also loses what is private.
Imf::Header with_metadata(const Imf::Header& given, const Writing& writing) {
  Imf::Header header = given;
  std::set<Private> withheld;
  for (auto attribute = given.begin(); attribute != given.end() && writing.policy != MetadataPolicy::all; ++attribute) {
    const std::optional<Private> kind = private_kind(attribute.name());
    const bool text = std::ranges::count(text_attributes, std::string_view(attribute.name()), &TextAttribute::name) > 0;
    if (kind && writing.policy == MetadataPolicy::usual) withheld.insert(*kind);
    if (kind || text) header.erase(attribute.name());
  }
  if (!withheld.empty()) writing.warn(withheld_message(withheld));
  const Metadata& metadata = writing.metadata;
  header.pixelAspectRatio() = static_cast<float>(metadata.pixel_aspect);
  if (metadata.dpi > 0) Imf::addXDensity(header, static_cast<float>(metadata.dpi));
  for (const TextAttribute& text : text_attributes) {
    if (const Tag* const tag = metadata.find(text.directory, text.id))
      header.insert(text.name, Imf::StringAttribute(tag->bytes.substr(0, tag->bytes.find('\0'))));
  }
  return header;
}

std::string write(const std::vector<Part>& parts, const Writing& writing) {
  std::vector<Imf::Header> headers(parts.size());
  std::ranges::transform(parts, headers.begin(), [&](const Part& part) { return with_metadata(part.header, writing); });
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()), true, 0);
    for (int number = 0; const Part& part : parts) {
      Imf::OutputPart output(file, number++);
      output.setFrameBuffer(part.slices);
      output.writePixels(static_cast<int>(height_of(part.header.dataWindow())));
    }
  }
  return stream.str();
}

/// The layer's own if they fit the result, and otherwise the usual ones, under a prefix that no other channel has.
Names names_for(const ImageDesc& desc, const Layer& layer, const Imf::ChannelList& others) {
  if (layer.channels.size() == desc.format.channels && !layer.has_chroma()) return layer.full_names();
  for (std::string prefix = layer.prefix;; prefix += "result.") {
    const Names names = Layer{.prefix = prefix, .channels = usual_names(desc)}.full_names();
    if (std::ranges::none_of(names, [&](const std::string& name) { return others.findChannel(name) != nullptr; }))
      return names;
  }
}

}  // namespace
}  // namespace tt::exr

namespace tt {

std::string encode_exr(const Writing& writing) {
  const ImageDesc& desc = writing.view.desc;
  std::vector<exr::Part> parts(1);
  parts[0].header = Imf::Header(desc.width, desc.height);
  parts[0].header.setType(Imf::SCANLINEIMAGE);
  exr::add_picture(parts[0], writing.view, exr::usual_names(desc));
  return exr::write(parts, writing);
}

std::string encode_exr_layer(const Writing& writing, const ByteSource& source) {
  exr::File file(source);
  const exr::Layer& layer = file.layers[0];
  const ImageDesc& desc = writing.view.desc;
  const Imath::Box2i window = file.parts->header(layer.part).displayWindow();
  const bool same_size = exr::width_of(window) == desc.width && exr::height_of(window) == desc.height;
  std::vector<exr::Part> parts;
  try {
    for (int part = 0; part < file.parts->parts(); ++part)
      parts.push_back(exr::passed_through(*file.parts, part, part == layer.part ? layer.full_names() : exr::Names{}));
  } catch (const Iex::BaseExc& error) {
    file.stream.fail(error);
  }
  if (same_size) {
    exr::Part& own = parts[layer.part];
    exr::add_picture(own, writing.view, exr::names_for(desc, layer, own.header.channels()));
    return exr::write(parts, writing);
  }

  // The other layers keep their size, in parts of their own. All parts share the result's display window.
  std::erase_if(parts, [](const exr::Part& part) { return part.planes.empty(); });
  exr::Part& own = *parts.insert(parts.begin(), {Imf::Header(desc.width, desc.height)});
  own.header.setType(Imf::SCANLINEIMAGE);
  exr::add_picture(own, writing.view, exr::usual_names(desc));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Imf::Header& header = parts[i].header;
    header.setName(i == 0 ? "rgba" : fmt::format("source {}", header.hasName() ? header.name() : "layers"));
  }
  return exr::write(parts, writing);
}

}  // namespace tt
