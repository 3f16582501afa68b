// .npy files and raw dumps.
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/unit/opencv_files.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// An array whose elements count up from 0.
Picture counting(const std::string& shape, const SourceName::Options& options = {}) {
  std::vector<float> values(2000);
  std::iota(values.begin(), values.end(), 0);
  return decode_picture(npy_file("<f4", shape, bytes_of(values)), ReadOptions::parse(options));
}

Frame dump(const cv::Mat& bytes, const std::string& layout, SourceName::Options options = {}) {
  options["raw"] = layout;
  return decode_image(std::string(bytes.datastart, bytes.dataend), options);
}

TEST(Npy, IsWrittenAsHeightWidthChannels) {
  const std::string bytes = encode_image(random_frame({7, 5, {Sample::f16, 3}}), FileType::npy).bytes;
  EXPECT_THAT(bytes, HasSubstr("{'descr': '<f2', 'fortran_order': False, 'shape': (5, 7, 3), }"));
  EXPECT_EQ(bytes.size(), 128 + 5 * 7 * 3 * 2);
}

TEST(Npy, ReadsEveryTypeInEitherOrder) {
  const auto check = [](const std::string& code, auto value, double expected) {
    std::string data = bytes_of(std::vector{value});
    for (const char* order : {"<", ">"}) {
      expect_near(decode_image(npy_file(order + code, "(1, 1)", data)), cv::Mat1d(1, 1, expected), 0);
      std::ranges::reverse(data);
    }
  };
  check("b1", std::uint8_t{1}, 1);
  check("u1", std::uint8_t{51}, 0.2);
  check("u2", std::uint16_t{1000}, 1000 / 65535.0);
  check("u4", 3'000'000'000U, 3e9);
  check("u8", 1ULL << 63, 0x1p63);
  check("i1", std::int8_t{-3}, -3);
  check("i2", std::int16_t{-300}, -300);
  check("i4", -70'000, -70'000);
  check("i8", -(1LL << 40), -0x1p40);
  check("f2", std::uint16_t{0xC100}, -2.5);
  check("f4", 1.25F, 1.25);
  check("f8", -0.375, -0.375);
  expect_near(decode_image(npy_file("|i1", "(2, 3)", "\1\4\2\5\3\6", true)), cv::Mat1d({2, 3}, {1, 2, 3, 4, 5, 6}));
}

TEST(Npy, FindsTheChannels) {
  const Picture last = counting("(5, 6, 3)");
  const Picture first = counting("(1, 3, 5, 6)");
  for (const Picture& picture : {last, first}) {
    EXPECT_EQ(name_of(picture.frame.desc), "6x5 rgb32f");
    EXPECT_THAT(picture.notes, ElementsAre());
  }
  EXPECT_EQ(pixel_at(last.frame, 2, 1).g, 18 + 6 + 1);
  EXPECT_EQ(pixel_at(first.frame, 2, 1).g, 30 + 6 + 2);
}

TEST(Npy, SaysHowAnAmbiguousShapeWasReadAndTakesAnotherReading) {
  EXPECT_THAT(counting("(3, 9, 4)").notes, ElementsAre(HasSubstr("channels last; --axes chw")));
  EXPECT_THAT(counting("(8, 9, 9)").notes, ElementsAre(HasSubstr("channels first; --axes hwc")));
  const Picture chosen = counting("(3, 9, 4)", {{"axes", "chw"}});
  EXPECT_EQ(name_of(chosen.frame.desc), "4x9 rgb32f");
  EXPECT_THAT(chosen.notes, ElementsAre());
  EXPECT_EQ(counting("(3, 9, 4)", {{"axes", "nhw"}}).parts.count, 3);
}

TEST(Npy, BatchEntriesAndFurtherChannelsHaveAnIndex) {
  EXPECT_EQ(pixel_at(counting("(2, 3, 5, 6)", {{"index", "1"}}).frame, 0, 0).g, 90 + 30);
  const Picture maps = counting("(2, 8, 9, 9)", {{"index", "11"}});
  EXPECT_EQ(maps.parts.count, 16);
  EXPECT_EQ(maps.parts.name(11), "entry 1, channel 3");
  EXPECT_EQ(pixel_at(maps.frame, 1, 0).r, 11 * 81 + 1);
  EXPECT_REFUSED(counting("(2, 8, 9, 9)", {{"index", "16"}}), Error, "last index is 15");
}

TEST(Npy, TheLastChannelIsDataUnlessTheUserSaysOtherwise) {
  EXPECT_EQ(counting("(5, 5, 4)").frame.desc.alpha, Alpha::none);
  EXPECT_EQ(counting("(5, 5, 4)", {{"alpha", "straight"}}).frame.desc.alpha, Alpha::straight);
  EXPECT_REFUSED(counting("(5, 5, 3)", {{"alpha", "straight"}}), Error, "two or four channels");
}

TEST(Npy, NamesWhatIsWrong) {
  EXPECT_REFUSED(decode_image(npy_file("|O", "(2, 2)", "")), Error, "not plain numbers");
  EXPECT_REFUSED(counting("(7,)"), Error, "shape (7) is not an image");
  EXPECT_REFUSED(counting("(0, 9)"), Error, "no pixels");
  EXPECT_REFUSED(counting("(99999999999, 99999999999)"), Error, "over the limit");
  EXPECT_REFUSED(counting("(16000, 16000)"), Error, "needs 1024000000 bytes");
}

TEST(Raw, ReadsEveryLayoutWithPitchAndOffset) {
  constexpr int width = 451;
  constexpr int height = 3;
  for (const std::string order : {"gray", "rg", "rgb", "bgr", "rgba", "bgra"}) {
    for (const auto& [bits, depth] : {std::pair{"8", CV_8U}, {"16", CV_16U}, {"16f", CV_16F}, {"32f", CV_32F}}) {
      const int count = order == "gray" ? 1 : static_cast<int>(order.size());
      cv::Mat packed;
      const cv::Mat whole = random_mat(width, height, CV_8UC(count));
      whole.convertTo(packed, depth);
      std::vector<cv::Mat> planes;
      cv::split(packed, planes);
      cv::Mat planar;
      cv::vconcat(planes, planar);
      cv::split(whole, planes);
      if (order[0] == 'b') std::swap(planes[0], planes[2]);
      cv::Mat expected;
      cv::merge(planes, expected);
      expected.convertTo(expected, CV_64F, depth <= CV_16U ? 1.0 / ((1 << 8 * packed.elemSize1()) - 1) : 1);

      for (const auto& [rows, suffix] : {std::pair{packed, ""}, {planar, "-planar"}}) {
        std::string bytes = "head";
        for (int y = 0; y < rows.rows; ++y) bytes += "pad" + std::string(rows.ptr<char>(y), rows.step);
        const std::string layout = fmt::format("{}x{}:{}{}{}:{}:7", width, height, order, bits, suffix, rows.step + 3);
        EXPECT_LE(cv::norm(to_mat(decode_image(bytes, {{"raw", layout}})), expected, cv::NORM_INF), 1e-12) << layout;
      }
    }
  }
}

TEST(Raw, YuvIsAsInOpenCv) {
  for (const auto& [layout, code] : {std::pair{"nv12", cv::COLOR_YUV2RGB_NV12},
                                     {"i420", cv::COLOR_YUV2RGB_I420},
                                     {"yuyv", cv::COLOR_YUV2RGB_YUYV}}) {
    cv::Mat bytes = code == cv::COLOR_YUV2RGB_YUYV ? cv::Mat(8, 30, CV_8UC2) : cv::Mat(12, 30, CV_8U);
    cv::randu(bytes, 16, 236);
    cv::Mat expected;
    cv::cvtColor(bytes, expected, code);
    expected.convertTo(expected, CV_64F, 1 / 255.0);
    expect_near(dump(bytes, "30x8:"s + layout), expected, 1.0 / 255);
    if (code != cv::COLOR_YUV2RGB_NV12) continue;
    bytes.convertTo(bytes, CV_16U, 256);
    expect_near(dump(bytes, "30x8:p010"), expected, 1.0 / 255);
  }
}

TEST(Raw, YuvFollowsItsMatrixAndRange) {
  const cv::Mat red(1, 1, CV_64FC3, {1, 0, 0});
  for (const auto& [matrix, codes] : {std::pair<const char*, cv::Vec4b>{"bt601", {81, 90, 81, 240}},
                                      {"bt709", {63, 102, 63, 240}},
                                      {"bt2020", {74, 97, 74, 240}},
                                      {"bt601-full", {76, 85, 76, 255}},
                                      {"bt709-full", {54, 99, 54, 255}}})
    expect_near(dump(cv::Mat(codes), "1x1:yuyv", {{"yuv", matrix}}), red, 1.5 / 255);
}

TEST(Raw, EachYuvPlaneCanBeHadAlone) {
  cv::Mat1b bytes(1, 100);
  std::iota(bytes.begin(), bytes.end(), 0);
  const auto last_of = [&](const std::string& layout) {
    const Frame plane = dump(bytes, layout);
    return fmt::format("{} {}", name_of(plane.desc), plane.view().data[plane.desc.byte_size() - 1]);
  };
  EXPECT_EQ(last_of("3x3:nv12.y:6"), "3x3 gray8 14");
  EXPECT_EQ(last_of("3x3:nv12.u:6"), "2x2 gray8 26");
  EXPECT_EQ(last_of("3x3:nv12.v:6:1"), "2x2 gray8 28");
  EXPECT_EQ(last_of("3x3:i420.u"), "2x2 gray8 12");
  EXPECT_EQ(last_of("3x3:i420.v"), "2x2 gray8 16");
  EXPECT_EQ(last_of("4x2:yuyv.v"), "2x2 gray8 15");
  EXPECT_EQ(last_of("2x2:p010.v"), "1x1 gray16 11");
}

TEST(Raw, HoldsFramesAndNamesAMismatch) {
  const cv::Mat1b bytes({1, 7}, {0, 1, 2, 3, 4, 255, 6});
  EXPECT_EQ(pixel_at(dump(bytes, "1x1:rgb8", {{"index", "1"}}), 0, 0).b, 1);
  EXPECT_THAT(decode_picture("1234567", ReadOptions::parse({{"raw", "1x1:rgb8"}})).notes,
              ElementsAre(HasSubstr("last 1 bytes unread")));
  EXPECT_REFUSED(dump(bytes, "2x1:bgra8"), Error, "needs 8 bytes, and the file has 7");
  EXPECT_REFUSED(dump(bytes, "2x1:rgb16:6"), UsageError, "takes 12 bytes, so its pitch cannot be 6");
  EXPECT_REFUSED(dump(bytes, "2x1:argb8"), UsageError, "unknown layout 'argb8'");
  EXPECT_REFUSED(dump(bytes, "2x1:gray8:-2"), UsageError, "number of bytes");
  EXPECT_REFUSED(dump(bytes, "2x1:gray8", {{"yuv", "bt709"}}), UsageError, "--yuv is for");
}

}  // namespace
}  // namespace tt::test
