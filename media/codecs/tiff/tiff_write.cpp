#include <algorithm>
#include <numeric>

#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/codecs/tiff/tiff_file.hpp"
#include "media/metadata/exif.hpp"

namespace tt {
namespace {

constexpr long long strip_size = 1 << 18;

void describe(const TiffFile& file, const Writing& writing, int strip_rows) {
  const auto set = [&](std::uint32_t tag, auto... values) {
    file.check(TIFFSetField(file.get(), tag, values...) == 1);
  };
  const ImageDesc& desc = writing.view.desc;
  const bool floats = is_float(desc.format.sample);
  set(TIFFTAG_IMAGEWIDTH, desc.width);
  set(TIFFTAG_IMAGELENGTH, desc.height);
  set(TIFFTAG_SAMPLESPERPIXEL, desc.format.channels);
  set(TIFFTAG_BITSPERSAMPLE, 8 * size_of(desc.format.sample));
  set(TIFFTAG_SAMPLEFORMAT, floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  set(TIFFTAG_PHOTOMETRIC, desc.format.channels > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, strip_rows);
  set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  set(TIFFTAG_ZIPQUALITY, 1);
  set(TIFFTAG_SOFTWARE, encoding_statement(desc.colour).c_str());
  if (!floats) set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);  // Many readers lack the one for floats.
  if (desc.format.channels % 2 == 0) {
    std::uint16_t last = desc.alpha == Alpha::premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
    if (desc.alpha == Alpha::none) last = EXTRASAMPLE_UNSPECIFIED;
    set(TIFFTAG_EXTRASAMPLES, 1, &last);
  }
  if (!writing.profile.empty())
    set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(writing.profile.size()), std::data(writing.profile));
}

/// libtiff is told of a tag that it does not know, and is then given its count and its values.
void set_tag(const TiffFile& file, const Tag& tag) {
  TIFF* const tiff = file.get();
  const TIFFField* field = TIFFFindField(tiff, tag.id, TIFF_ANY);
  if (field == nullptr) {
    static char name[] = "source tag";
    const TIFFFieldInfo info{
        tag.id, TIFF_VARIABLE2, TIFF_VARIABLE2, static_cast<TIFFDataType>(tag.type), FIELD_CUSTOM, 1, 1, name};
    TIFFMergeFieldInfo(tiff, &info, 1);
    field = TIFFFindField(tiff, tag.id, TIFF_ANY);
  }
  if (field == nullptr || TIFFFieldDataType(field) != tag.type || tag.type == TIFF_RATIONAL ||
      tag.type == TIFF_SRATIONAL)
    return;
  if (TIFFFieldPassCount(field) != 0) {
    TIFFSetField(tiff, tag.id, tag.count, tag.bytes.data());
  } else if (tag.type == TIFF_ASCII) {
    TIFFSetField(tiff, tag.id, tag.bytes.c_str());
  }
}

void add_metadata(const TiffFile& file, ByteSink& sink, const Writing& writing) {
  const Metadata& metadata = writing.metadata;
  TIFF* const tiff = file.get();
  if (metadata.dpi > 0 || metadata.pixel_aspect != 1) {
    const double across = metadata.dpi > 0 ? metadata.dpi : 1;
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, metadata.dpi > 0 ? RESUNIT_INCH : RESUNIT_NONE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, across);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, across * metadata.pixel_aspect);
  }
  if (!metadata.xmp.empty())
    TIFFSetField(tiff, TIFFTAG_XMLPACKET, static_cast<std::uint32_t>(metadata.xmp.size()), metadata.xmp.data());
  for (const Tag& tag : metadata.tags) {
    if (tag.directory == Tag::Directory::main || tag.directory == Tag::Directory::geotiff) set_tag(file, tag);
  }
  for (const auto& [directory, pointer] :
       {std::pair{Tag::Directory::exif, TIFFTAG_EXIFIFD}, {Tag::Directory::gps, TIFFTAG_GPSIFD}}) {
    const long long offset = sink.size() + sink.size() % 2;
    const std::string bytes = exif::tiff_directory(metadata, directory, offset, TIFFIsBigTIFF(tiff) != 0);
    if (bytes.empty()) continue;
    sink.write(offset, bytes);
    TIFFSetField(tiff, pointer, static_cast<std::uint64_t>(offset));
  }
}

class PageEncoder final : public SeriesEncoder {
 public:
  PageEncoder(ByteSink& sink, long long pages) : sink_(sink), pages_(pages) {}

  void add(const Writing& writing) override {
    const ImageView& view = writing.view;
    if (!file_) file_.emplace(sink_, pages_ * (view.desc.byte_size() + (1 << 12)) > 3LL << 30);
    const int strip_rows = static_cast<int>(std::max(strip_size / view.desc.row_size(), 1LL));
    describe(*file_, writing, strip_rows);
    add_metadata(*file_, sink_, writing);
    std::string strip;
    for (int top = 0; top < view.desc.height; top += strip_rows) {
      strip.clear();
      append_packed(strip, view.part(0, top, view.desc.width, std::min(strip_rows, view.desc.height - top)));
      file_->check(TIFFWriteEncodedStrip(file_->get(), top / strip_rows, strip.data(), std::ssize(strip)) > 0);
    }
    file_->finish_page();
  }

  void finish() override { file_.reset(); }

 private:
  ByteSink& sink_;
  long long pages_;
  std::optional<TiffFile> file_;
};

}  // namespace

std::string encode_tiff(const Writing& writing) {
  ByteSink bytes;
  PageEncoder(bytes, 1).add(writing);
  return bytes.take();
}

std::unique_ptr<SeriesEncoder> encode_tiff_pages(ByteSink& file, const std::vector<long long>& shape) {
  return std::make_unique<PageEncoder>(file, std::reduce(shape.begin(), shape.end(), 1LL, std::multiplies()));
}

}  // namespace tt
