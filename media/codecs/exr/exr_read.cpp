#include <ImfInputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <algorithm>
#include <limits>

#include "core/pixels/format_table.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/exr/exr_file.hpp"

namespace tt::exr {
namespace {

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
  Stream stream(reading.file);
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

Colour colour_in(Reading& reading, const Imf::Header& header, bool named_as_colour) {
  if (!named_as_colour) return plain_data;
  if (const auto* const stated = header.findTypedAttribute<Imf::StringAttribute>(encoding_attribute)) {
    if (const std::optional<Colour> colour = stated_encoding(stated->value())) return *colour;
  }
  if (!Imf::hasChromaticities(header)) return linear_srgb;
  const Imf::Chromaticities& xy = Imf::chromaticities(header);
  return reading.colour_with(
      {{{xy.red.x, xy.red.y}, {xy.green.x, xy.green.y}, {xy.blue.x, xy.blue.y}, {xy.white.x, xy.white.y}}},
      Curve::power(1));
}

void read_layer(Reading& reading, Imf::MultiPartInputFile& file, const Layer& layer) {
  const Imf::Header& header = file.header(layer.part);
  check_header(reading, header);
  if (!file.partComplete(layer.part)) reading.damaged("it was not written to its end");

  const Names names = layer.full_names();
  const auto all_are = [&](Imf::PixelType type) {
    return std::ranges::all_of(names, [&](const std::string& name) { return header.channels()[name].type == type; });
  };
  const bool halves = layer.has_chroma() || all_are(Imf::HALF);
  const bool integers = all_are(Imf::UINT);
  const Imf::PixelType wide = integers ? Imf::UINT : Imf::FLOAT;
  const Imath::Box2i window = header.dataWindow();
  const ImageView view =
      reading.allocate(width_of(window), height_of(window), halves ? Sample::f16 : Sample::f32,
                       static_cast<int>(names.size()), layer.has_alpha() ? Alpha::premultiplied : Alpha::none);
  if (layer.has_chroma()) {
    read_chroma(reading, layer, view);
  } else {
    Imf::InputPart part(file, layer.part);
    part.setFrameBuffer(slices_over(view, names, window, halves ? Imf::HALF : wide));
    part.readPixels(window.min.y, window.max.y);
  }
  if (window != header.displayWindow()) place_in_display_window(reading, window, header.displayWindow());
  if (names.size() == 3) fill_fourth_channel(reading.picture.frame.view());
  if (integers) reading.picture.frame.number = Number::u32;
  Metadata& metadata = reading.picture.metadata;
  metadata.set_density(1, header.pixelAspectRatio(), Imf::hasXDensity(header) ? Imf::xDensity(header) : 0);
  for (const TextAttribute& text : text_attributes) {
    if (const auto* const found = header.findTypedAttribute<Imf::StringAttribute>(text.name))
      metadata.tags.push_back(Tag::of_text(text.directory, text.id, found->value()));
  }
  reading.colour = colour_in(reading, header, layer.is_colour() && !integers);
}

}  // namespace
}  // namespace tt::exr

tt::PartDecoder tt::open_exr(Reading& reading) {
  const auto file = std::make_shared<exr::File>(reading.file);
  exr::Names labels;
  for (const exr::Layer& layer : file->layers) labels.push_back(layer.label);
  reading.picture.parts = Parts::named(labels, 1);
  return [file](Reading& part, long long number) {
    try {
      exr::read_layer(part, *file->parts, file->layers[number]);
    } catch (const Iex::BaseExc& error) {
      file->stream.fail(error);
    }
  };
}
