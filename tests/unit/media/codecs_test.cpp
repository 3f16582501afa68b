// What holds for every format, and the simpler formats. OpenCV is the other reader and writer.
#include "media/codecs/codecs.hpp"

#include <jpeglib.h>

#include "core/pixels/format_table.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/profiles.hpp"
#include "tests/unit/opencv_files.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Frame saved_and_read(const Frame& frame, FileType type) { return decode_image(encode_image(frame, type).bytes); }

/// 3x2, with run lengths, from the bottom up: blue blue blue, and above that red green green.
const std::string tga_file = "\0\0\12\0\0\0\0\0\0\0\0\0\3\0\2\0\30\0\x82\xFF\0\0\0\0\0\xFF\x81\0\xFF\0"s;

std::vector<std::string> one_file_of_each_format() {
  const Frame frame = random_frame({19, 13, {Sample::u8, 3}});
  std::vector<std::string> files{tga_file, encode_image(random_frame({5, 4, {Sample::f32, 2}}), FileType::flo).bytes};
  using enum FileType;
  for (const FileType type : {png, jpeg, tiff, exr, webp, pfm, npy}) files.push_back(encode_image(frame, type).bytes);
  files.push_back(written_by_opencv(".jpg", random_mat(19, 13, CV_8UC3), {cv::IMWRITE_JPEG_PROGRESSIVE, 1}));
  files.push_back(written_by_opencv(".hdr", random_mat(19, 13, CV_32FC3)));
  for (const char* extension : {".bmp", ".ppm"})
    files.push_back(written_by_opencv(extension, random_mat(20, 13, CV_8UC3)));
  return files;
}

TEST(Codecs, LosslessFormatsKeepEveryKindThatTheyHold) {
  for (const ImageDesc& desc : every_kind(51, 33)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = tagged(random_frame(desc), plain_data);
    const bool floats = is_float(desc.format.sample);
    std::vector types{FileType::tiff, FileType::npy};
    if (!floats && desc.lanes() != Lanes::pair) types.push_back(FileType::png);
    if (desc.lanes() != Lanes::pair && desc.lanes() != Lanes::four) types.push_back(FileType::jxl);
    if (floats && !desc.transparent()) types.push_back(FileType::exr);
    if (desc.format.sample == Sample::u8 && desc.format.channels > 2) types.push_back(FileType::webp);
    if (desc.format.sample == Sample::f32 && desc.format.channels % 2 != 0) types.push_back(FileType::pfm);
    if (desc.format.sample == Sample::f32 && desc.lanes() == Lanes::pair) types.push_back(FileType::flo);
    for (const FileType type : types) {
      Frame read = saved_and_read(frame, type);
      EXPECT_EQ(read.desc.format, desc.format) << static_cast<int>(type);
      EXPECT_EQ(cv::norm(to_mat(read), to_mat(frame), cv::NORM_INF), 0) << static_cast<int>(type);
    }
  }
}

TEST(Codecs, OpenCvReadsWhatWeWrite) {
  using enum FileType;
  using enum Sample;
  for (const auto& [type, sample] : {std::pair{png, u8},
                                     {png, u16},
                                     {tiff, u8},
                                     {tiff, u16},
                                     {tiff, f32},
                                     {exr, f16},
                                     {exr, f32},
                                     {webp, u8},
                                     {pfm, f32}}) {
    for (const int channels : {1, 3}) {
      SCOPED_TRACE(fmt::format("type {}, {} x {}", static_cast<int>(type), channels, name_of(sample)));
      const Frame frame = tagged(random_frame(ImageDesc{451, 30, {sample}}.with_channels(channels)), plain_data);
      EXPECT_LE(cv::norm(read_by_opencv(encode_image(frame, type).bytes, channels), to_mat(frame), cv::NORM_INF), 1e-9);
    }
  }
}

TEST(Codecs, WeReadWhatOpenCvWritesAtEverySize) {
  struct Case {
    const char* extension;
    int type;
    std::vector<int> options;
  };
  const std::vector<int> as_text{cv::IMWRITE_PXM_BINARY, 0};
  for (const auto& [extension, type, options] : std::vector<Case>{{".png", CV_16UC4},
                                                                  {".jpg", CV_8UC3},
                                                                  {".tif", CV_16UC3},
                                                                  {".exr", CV_32FC3},
                                                                  {".webp", CV_8UC4},
                                                                  {".webp", CV_8UC3, {cv::IMWRITE_WEBP_QUALITY, 80}},
                                                                  {".bmp", CV_8UC3},
                                                                  {".hdr", CV_32FC3},
                                                                  {".ppm", CV_16UC3},
                                                                  {".ppm", CV_8UC3, as_text},
                                                                  {".pgm", CV_8UC1},
                                                                  {".pgm", CV_16UC1, as_text},
                                                                  {".pbm", CV_8UC1},
                                                                  {".pbm", CV_8UC1, as_text},
                                                                  {".pfm", CV_32FC3}}) {
    for (const Size size : {Size{1, 1}, {3, 1000}, {451, 300}}) {
      SCOPED_TRACE(fmt::format("{} of type {}, {} wide", extension, type, size.width));
      const std::string bytes = written_by_opencv(extension, random_mat(size.width, size.height, type), options);
      const Frame read = decode_image(bytes);
      expect_near(read, read_by_opencv(bytes, CV_MAT_CN(type)), 0);
      EXPECT_EQ(read.desc.colour.linear(), extension == ".exr"s || extension == ".hdr"s);
    }
  }
}

TEST(Codecs, AFileCutAnywhereIsAnError) {
  for (const std::string& bytes : one_file_of_each_format()) {
    const Picture whole = decode_picture(bytes);
    const std::size_t end_marker = whole.format == "JPEG" ? 2 : 0;
    for (std::size_t size = 0; size < bytes.size() - end_marker; ++size)
      ASSERT_THROW(decode_image(bytes.substr(0, size)), Error)
          << whole.format << " at " << size << " of " << bytes.size();
  }
}

TEST(Codecs, WarnWhereValuesClipOrAlphaIsLost) {
  const Frame bright = make_frame({2, 1, {Sample::f32, 1}, Alpha::none, linear_srgb},
                                  [](int x, int) { return splat(x == 0 ? 0.18F : 7e4F); });
  const Encoded encoded = encode_image(bright, FileType::png, {.depth = Sample::u8});
  EXPECT_EQ(decode_image(encoded.bytes).view().data[0], 118);
  EXPECT_THAT(encoded.warnings, ElementsAre(HasSubstr("1 pixels outside 0..1")));
  EXPECT_THAT(encode_image(bright, FileType::exr, {.depth = Sample::f16}).warnings,
              ElementsAre(HasSubstr("range of f16")));
  EXPECT_THAT(encode_image(bright, FileType::exr).warnings, ElementsAre());
  const Frame clear = random_frame({4, 4, {Sample::u8, 4}, Alpha::straight});
  for (const FileType type : {FileType::jpeg, FileType::pfm})
    EXPECT_THAT(encode_image(clear, type).warnings, ElementsAre(HasSubstr("no alpha")));
  EXPECT_REFUSED(encode_image(clear, FileType::flo), Error, "two channels");
}

TEST(Codecs, AlphaIsConvertedToTheKindThatAFormatHas) {
  const Frame straight =
      make_frame({1, 1, {Sample::f32, 4}, Alpha::straight, linear_srgb}, [](int, int) { return splat(0.5F); });
  const Frame premultiplied = saved_and_read(straight, FileType::exr);
  EXPECT_EQ(premultiplied.desc.alpha, Alpha::premultiplied);
  expect_near(premultiplied, cv::Mat(1, 1, CV_64FC4, {0.25, 0.25, 0.25, 0.5}));
  EXPECT_EQ(saved_and_read(premultiplied, FileType::tiff).desc.alpha, Alpha::premultiplied);
  expect_near(saved_and_read(premultiplied, FileType::png), cv::Mat(1, 1, CV_64FC4, {0.73536, 0.73536, 0.73536, 0.5}));
}

TEST(Codecs, TheFuzzersSeedsAreValid) {
  for (const FuzzTarget& target : fuzz_targets()) {
    for (const std::string& seed : target.seeds) EXPECT_NO_THROW(target.run(seed)) << target.name << ": " << seed;
  }
}

TEST(Png, HoldsAPreset) {
  const Frame frame = random_frame({4, 4});
  EXPECT_EQ(preset_in_png(encode_image(frame, FileType::png, {.preset = "{\"é\"}"}).bytes), "{\"é\"}");
  EXPECT_EQ(preset_in_png(encode_image(frame, FileType::png).bytes), std::nullopt);
}

TEST(Jpeg, WritesWhatOpenCvAndWeReadBack) {
  for (const int channels : {1, 3}) {
    const Frame frame = run_on_cpu({"gaussian"}, random_frame(ImageDesc{51, 33}.with_channels(channels)));
    const std::string bytes = encode_image(frame, FileType::jpeg).bytes;
    EXPECT_LE(max_difference(decode_image(bytes), frame), 8 * one_level);
    expect_near(decode_image(bytes), read_by_opencv(bytes, channels), 0);
  }
}

TEST(Jpeg, AnotherEncodersFileGetsTheSameTags) {
  const Frame frame = random_frame({51, 33, {Sample::u8, 3}});
  const Writing tagged{.view = frame.view(), .profile = "a profile", .metadata = {.dpi = 240}};
  EXPECT_EQ(with_jpeg_tags(encode_jpeg({.view = frame.view()}), tagged), encode_jpeg(tagged));
}

TEST(Jpeg, FourComponentsAreNoNegative) {
  for (const J_COLOR_SPACE space : {JCS_CMYK, JCS_YCCK}) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    Handle<unsigned char*, free> data;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, data.out(), &size);
    jpeg_start_compress(&jpeg, TRUE);
    std::array<JSAMPLE, 4> dark_orange{255, 128, 0, 204};
    JSAMPROW row = dark_orange.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    expect_near(decode_image(std::string(data.get(), data.get() + size)), cv::Mat(1, 1, CV_64FC3, {0.8, 0.4, 0}), 0.01);
  }
}

TEST(Tga, ReadsRunsFromEachCorner) {
  for (const int corner : {0x00, 0x10, 0x20, 0x30}) {
    std::string bytes = tga_file;
    bytes[17] = static_cast<char>(corner);
    const Frame read = decode_image(bytes);
    const int x = (corner & 0x10) != 0 ? 2 : 0;
    const int y = (corner & 0x20) != 0 ? 1 : 0;
    EXPECT_EQ(pixel_at(read, x, y).r + pixel_at(read, 1, y).g + pixel_at(read, x, 1 - y).b, 3) << corner;
  }
}

TEST(Pnm, ReadsHeadersAsEditorsSaveThemAndStretchesOddRanges) {
  const cv::Mat1d expected({1, 2}, {0.2, 1});
  for (const std::string& bytes : {"P2\r\n# a\r\n2\t1 # b\r\n5\r\n1 5"s, "P5\r\n2 1\r\n5\r\n\1\5"s,
                                   "P5 2 1 1000\n\0\310\3\350"s, "Pf\n2 1\n1.0\n\x3E\x4C\xCC\xCD\x3F\x80\0\0"s})
    expect_near(decode_image(bytes), expected);
  EXPECT_REFUSED(decode_image("P5 2 1 5\n\1\6"), Error, "above its largest value");
}

TEST(Profile, IsKeptOnSavingAndChangesNoPixel) {
  const std::string profile = adobe_rgb_profile();
  const Frame frame = tagged(random_frame({9, 9, {Sample::u8, 3}}), colour_of_profile(profile));
  for (const FileType type :
       {FileType::png, FileType::jpeg, FileType::tiff, FileType::webp, FileType::avif, FileType::jxl}) {
    const Frame read = decode_image(encode_image(frame, type).bytes);
    EXPECT_EQ(profile_of(read), profile) << static_cast<int>(type);
    EXPECT_EQ(max_difference(read, decode_image(encode_image(tagged(frame, {}), type).bytes)), 0);
  }
  const Frame gray = decode_image(encode_image(run_on_cpu({"grayscale"}, frame), FileType::png).bytes);
  EXPECT_EQ(profile_of(gray).substr(16, 4), "GRAY");
}

TEST(Profile, WithPaddingItStillGoesIntoAPng) {
  const Frame frame =
      tagged(random_frame({9, 9, {Sample::u8, 3}}), colour_of_profile(adobe_rgb_profile() + std::string(5, '\0')));
  const Frame read = decode_image(encode_image(frame, FileType::png).bytes);
  EXPECT_NE(profile_of(read), "");
  EXPECT_FALSE(needs_conversion(read.desc.colour, frame.desc.colour));
}

TEST(Profile, ADamagedOneIsNotedAndThePictureStillOpens) {
  const Picture read = decode_picture(encode_jpeg({random_frame({9, 9}).view(), "not a profile"}));
  EXPECT_EQ(read.frame.desc.colour, Colour{});
  EXPECT_THAT(read.notes, ElementsAre(HasSubstr("it is damaged")));
}

}  // namespace
}  // namespace tt::test
