// Kinds of TIFF that the public files lack, written by libtiff.
#include <tiffio.h>

#include <map>

#include "core/handle.hpp"
#include "core/pixels/format_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;

struct Page {
  std::string strip;
  std::map<std::uint32_t, int> tags;  ///< Beside those of two grey pixels in a row.
};

std::string tiff_file(const std::vector<Page>& pages, const char* mode = "w") {
  const TemporaryFolder folder;
  {
    const Handle<TIFF*, TIFFClose> file(TIFFOpen((folder / "a.tif").c_str(), mode));
    for (auto [strip, tags] : pages) {
      tags.insert({{TIFFTAG_IMAGEWIDTH, 2},
                   {TIFFTAG_IMAGELENGTH, 1},
                   {TIFFTAG_BITSPERSAMPLE, 8},
                   {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                   {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}});
      for (const auto& [tag, value] : tags) TIFFSetField(file.get(), tag, value);
      TIFFWriteEncodedStrip(file.get(), 0, strip.data(), std::ssize(strip));
      TIFFWriteDirectory(file.get());
    }
  }
  return read_file(folder / "a.tif");
}

void expect_pair(const Page& page, double first, double second) {
  for (const char* mode : {"wl", "wb", "w8l", "w8b"}) {
    SCOPED_TRACE(mode);
    expect_near(decode_image(tiff_file({page}, mode)), cv::Mat1d({1, 2}, {first, second}), 0);
  }
}

TEST(Tiff, ReadsEveryDepthInEitherByteOrderAndAsBigTiff) {
  for (int bits = 1; bits <= 32; ++bits) {
    SCOPED_TRACE(bits);
    const std::uint64_t top = 1ULL << (bits - 1);
    const std::uint64_t packed = (top << bits | 1) << (64 - 2 * bits);
    std::string strip = bytes_of(std::vector{__builtin_bswap64(packed)}).substr(0, (2 * bits + 7) / 8);
    if (bits % 8 == 0) strip = bytes_of(std::vector{top | 1ULL << bits}).substr(0, bits / 4);  // In the host's order.
    const double full = bits <= 16 ? std::exp2(bits) - 1 : 1;
    expect_pair({strip, {{TIFFTAG_BITSPERSAMPLE, bits}}}, static_cast<double>(top) / full, 1 / full);
  }
}

TEST(Tiff, ReadsSignedAndFloatSamples) {
  const auto page = [](int format, auto first, auto second) {
    return Page{bytes_of(std::vector{first, second}),
                {{TIFFTAG_BITSPERSAMPLE, 8 * sizeof(first)}, {TIFFTAG_SAMPLEFORMAT, format}}};
  };
  expect_pair(page(SAMPLEFORMAT_INT, std::int16_t{-300}, std::int16_t{7}), -300, 7);
  expect_pair(page(SAMPLEFORMAT_IEEEFP, -1.5F, 1e6F), -1.5, 1e6);
  expect_pair(page(SAMPLEFORMAT_IEEEFP, -1.5, 1e6), -1.5, 1e6);
}

TEST(Tiff, WhiteIsZeroIsInverted) {
  expect_pair({"\0\63"s, {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}}}, 1, 0.8);
  expect_pair({"\x80", {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}, {TIFFTAG_BITSPERSAMPLE, 1}}}, 0, 1);
  expect_pair({"\0\0\63\63"s, {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}, {TIFFTAG_BITSPERSAMPLE, 16}}}, 1, 0.8);
}

TEST(Tiff, OrientationIsAppliedOnce) {
  const Frame turned = decode_image(tiff_file({{"\0\xFF"s, {{TIFFTAG_ORIENTATION, ORIENTATION_LEFTBOT}}}}));
  expect_near(turned, cv::Mat1d({2, 1}, {1, 0}));
}

TEST(Tiff, PagesAndFurtherChannelsHaveAnIndex) {
  const std::string bytes = tiff_file({{"ab"}, {"0123456789", {{TIFFTAG_SAMPLESPERPIXEL, 5}}}});
  const Picture picture = decode_picture(bytes, {.index = 4});
  EXPECT_EQ(picture.parts.count, 6);
  EXPECT_EQ(picture.parts.name(4), "page 1, channel 3");
  EXPECT_EQ(picture.frame.view().data[1], '8');
}

TEST(Tiff, DamagedPixelsAreAnError) {
  for (const int compression : {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
    const Page short_of_data{"0123456789", {{TIFFTAG_IMAGEWIDTH, 20}, {TIFFTAG_COMPRESSION, compression}}};
    EXPECT_REFUSED(decode_image(tiff_file({short_of_data})), Error, "TIFF");
  }
}

}  // namespace
}  // namespace tt::test
