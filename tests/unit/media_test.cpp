#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/format_table.hpp"
#include "media/codecs.hpp"
#include "media/image_file.hpp"
#include "media/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;

/// OpenCV's reading, in our order of channels. It widens grey with alpha to four, so `channels` says what is wanted.
cv::Mat read_by_opencv(const std::string& bytes, int channels, int flags = cv::IMREAD_UNCHANGED) {
  const cv::Mat read = cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), flags);
  std::vector<cv::Mat> in;
  cv::split(read, in);
  if (in.size() >= 3) std::swap(in[0], in[2]);
  if (channels == 2) in[1] = in.back();
  in.resize(channels);
  cv::Mat image;
  cv::merge(in, image);
  image.convertTo(image, CV_64F, read.depth() == CV_8U ? 1 / 255.0 : 1 / 65535.0);
  return image;
}

std::string npy(const std::string& descr, const std::string& shape, const std::string& data, bool fortran = false) {
  const std::string dict =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n", descr, fortran ? "True" : "False", shape);
  return std::string(npy_signature) + std::string{1, 0, static_cast<char>(dict.size()), 0} + dict + data;
}

TEST(Png, WritesWhatOpenCvAndWeReadBack) {
  for (const ImageDesc& desc : every_kind(51, 33)) {
    if (is_float(desc.format.sample) || desc.lanes() == Lanes::pair) continue;
    const Frame frame = random_frame(desc);
    const std::string bytes = encode_image(frame, FileType::png).bytes;
    EXPECT_EQ(max_difference(decode_image(bytes), frame), 0) << name_of(desc);
    expect_near(frame, read_by_opencv(bytes, desc.format.channels), 0);
  }
}

TEST(Png, GivesLinearImagesTheSrgbCurveAndWarnsOfClipping) {
  const Frame frame =
      make_frame({2, 1, {Sample::f32, 1}, Alpha::none, true}, [](int x, int) { return splat(x == 0 ? 0.18F : 3); });
  const Encoded encoded = encode_image(frame, FileType::png, {.depth = Sample::u8});
  EXPECT_EQ(decode_image(encoded.bytes).view().data[0], 118);
  EXPECT_THAT(encoded.losses, testing::ElementsAre(testing::HasSubstr("1 pixels outside")));
  EXPECT_EQ(max_difference(decode_image(encode_image(frame, FileType::npy).bytes), frame), 0);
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
  EXPECT_THAT(encode_image(random_frame({4, 4}), FileType::jpeg).losses,
              testing::ElementsAre(testing::HasSubstr("no alpha")));
}

TEST(Npy, KeepsEveryFormat) {
  for (const ImageDesc& desc : every_kind(7, 5)) {
    const Frame frame = random_frame(desc);
    const std::string bytes = encode_npy(frame);
    EXPECT_THAT(bytes, testing::HasSubstr(fmt::format("'shape': (5, 7, {})", desc.format.channels)));
    EXPECT_EQ(bytes.size(), 128 + 35 * desc.format.channels * size_of(desc.format.sample));
    EXPECT_EQ(decode_image(bytes).desc.format, desc.format);
    EXPECT_EQ(max_difference(decode_image(bytes), frame), 0);
  }
}

TEST(Npy, ReadsOtherOrdersTypesAndShapes) {
  using namespace std::string_literals;
  const cv::Mat1d two_by_three({2, 3}, {1, 2, 3, 4, 5, -6});
  expect_near(decode_image(npy("|i1", "(2, 3)", "\1\4\2\5\3\xFA", true)), two_by_three);
  expect_near(decode_image(npy(">i2", "(1, 2, 3, 1)", "\0\1\0\2\0\3\0\4\0\5\xFF\xFA"s)), two_by_three);
  const Frame planar = decode_image(npy("|i1", "(2, 1, 5)", "\1\2\3\4\5\6\7\10\11\12"));
  EXPECT_EQ(name_of(planar.desc), "5x1 rg32f");
  EXPECT_EQ(pixel_at(planar, 1, 0).g, 7);
}

TEST(Npy, NamesWhatIsWrong) {
  EXPECT_REFUSED(decode_image(npy("<c8", "(2, 2)", "")), Error, "not plain numbers");
  EXPECT_REFUSED(decode_image(npy("<f4", "(7,)", "")), Error, "shape (7) is not one image");
  EXPECT_REFUSED(decode_image(npy("<f4", "(9, 9, 9)", "")), Error, "1 to 4 channels");
  EXPECT_REFUSED(decode_image(npy("<f4", "(0, 9)", "")), Error, "no pixels");
  EXPECT_REFUSED(decode_image(npy("<f4", "(99999999999, 99999999999)", "")), Error, "over the limit");
  EXPECT_REFUSED(decode_image(npy("<f4", "(16000, 16000)", "")), Error, "needs 1024000000 bytes");
}

TEST(Codecs, AFileCutAnywhereIsAnError) {
  for (const FileType type : {FileType::png, FileType::jpeg, FileType::npy}) {
    const std::string bytes = encode_image(random_frame({19, 13, {Sample::u8, 3}}), type).bytes;
    for (std::size_t size = 0; size < bytes.size(); ++size)
      ASSERT_THROW(decode_image(bytes.substr(0, size)), Error) << size;
  }
}

TEST(Patterns, AreWhatTheirNamesSay) {
  const auto load = [](const std::string& name) {
    return to_mat(SourceSpec::parse("pattern:" + name + ":256x128").load());
  };
  EXPECT_EQ(cv::sum(load("impulse"))[0], 1);
  EXPECT_EQ(cv::mean(load("chequer"))[0], 0.5);
  EXPECT_NEAR(load("ramp").at<cv::Vec3d>(0, 51)[1], 0.2, 1e-9);
  EXPECT_NEAR(load("zone-plate").at<cv::Vec3d>(64, 128 + 16)[0], 0, 1e-9);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(load("noise"), mean, deviation);
  EXPECT_NEAR(deviation[2], 1 / std::sqrt(12), 0.005);
  EXPECT_REFUSED(load("checker"), UsageError, "did you mean 'chequer'");
}

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* const root = std::getenv("TEXELTAP_CORPUS");
    if (root == nullptr) GTEST_SKIP() << "TEXELTAP_CORPUS is not set";
    folder = root;
  }
  Path folder;
};

TEST_F(Corpus, PngSuiteReadsAsInOpenCv) {
  int count = 0;
  for (const auto& entry : fs::directory_iterator(folder / "pngsuite")) {
    if (entry.path().extension() != ".png") continue;
    SCOPED_TRACE(entry.path());
    Frame frame = load_image(entry.path());
    const std::string bytes = read_file(entry.path());
    if (frame.desc.format.channels == 2 &&
        bytes.find("tRNS") != std::string::npos) {  // OpenCV ignores it in grey files.
      EXPECT_TRUE(frame.desc.transparent());
      frame = run_on_cpu({"swizzle:order=r"}, frame);
    }
    expect_near(frame, read_by_opencv(bytes, frame.desc.format.channels), 0);
    ++count;
  }
  EXPECT_GT(count, 150);
}

TEST_F(Corpus, ExifOrientationsAreAppliedOnce) {
  for (int orientation = 0; orientation <= 8; ++orientation) {
    const Path path = folder / fmt::format("exif-orientation/Landscape_{}.jpg", orientation);
    expect_near(load_image(path), read_by_opencv(read_file(path), 3, cv::IMREAD_COLOR), 0);
  }
}

TEST_F(Corpus, CmykJpegIsNoNegative) {
  const Path path = folder / "jpeg/cymk.jpg";
  expect_near(load_image(path), read_by_opencv(read_file(path), 3, cv::IMREAD_COLOR), 2.0 / 255);
}

}  // namespace
}  // namespace tt::test
