#include <algorithm>

#include "media/codecs/codecs.hpp"
#include "media/codecs/samples.hpp"
#include "media/codecs/tiff_file.hpp"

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
  if (!floats) set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);  // Many readers lack the one for floats.
  if (desc.format.channels % 2 == 0) {
    std::uint16_t last = desc.alpha == Alpha::premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
    if (desc.alpha == Alpha::none) last = EXTRASAMPLE_UNSPECIFIED;
    set(TIFFTAG_EXTRASAMPLES, 1, &last);
  }
  if (!writing.profile.empty())
    set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(writing.profile.size()), std::data(writing.profile));
}

}  // namespace

std::string encode_tiff(const Writing& writing) {
  const ImageView& view = writing.view;
  const int strip_rows = static_cast<int>(std::max(strip_size / view.desc.row_size(), 1LL));
  TiffFile file(view.desc.byte_size() > 3LL << 30);
  describe(file, writing, strip_rows);
  std::string strip;
  for (int top = 0; top < view.desc.height; top += strip_rows) {
    strip.clear();
    append_packed(strip, view.part(0, top, view.desc.width, std::min(strip_rows, view.desc.height - top)));
    file.check(TIFFWriteEncodedStrip(file.get(), top / strip_rows, strip.data(), std::ssize(strip)) > 0);
  }
  return file.finish();
}

}  // namespace tt
