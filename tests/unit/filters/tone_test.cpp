// Curves, tables and histograms, on the CPU.
#include <opencv2/imgproc.hpp>

#include "core/platform/files.hpp"
#include "media/codecs/codecs.hpp"
#include "media/sources/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

Frame through_table(const Frame& frame, const Frame& table) {
  return run_on_cpu({"lut:file=t"}, frame, {{file_input("t"), table}});
}

/// Applies OpenCV's function for 8-bit planes to each channel.
template <class Function>
cv::Mat per_plane(const Frame& frame, Function function) {
  cv::Mat image;
  to_mat(frame).convertTo(image, CV_8U, 255);
  std::vector<cv::Mat> planes;
  cv::split(image, planes);
  for (cv::Mat& plane : planes) function(plane);
  cv::merge(planes, image);
  image.convertTo(image, CV_64F, 1 / 255.0);
  return image;
}

TEST(Equalize, EqualsOpenCv) {
  for (const int channels : {1, 3, 4}) {
    const Frame frame = run_on_cpu({"gaussian"}, random_frame(ImageDesc{203, 151}.with_channels(channels)));
    const cv::Mat expected = per_plane(frame, [](cv::Mat& plane) { cv::equalizeHist(plane, plane); });
    for (const Sample depth : {Sample::u8, Sample::f32}) {
      expect_near(run_on_cpu({"equalize:channels=each"}, run_on_cpu({}, frame, {}, {depth})), expected, 0.501 / 255);
    }
  }
}

TEST(Clahe, EqualsOpenCv) {
  for (const auto& [width, height] : {std::pair{203, 151}, {200, 160}, {200, 151}}) {
    const Frame frame = run_on_cpu({"gaussian", "vignette"}, random_frame({width, height, {Sample::u8, 3}}));
    expect_near(run_on_cpu({"clahe:clip=3,tiles=4,channels=each"}, frame),
                per_plane(frame, [](cv::Mat& plane) { cv::createCLAHE(3, {4, 4})->apply(plane, plane); }), 1.001 / 255);
  }
}

TEST(Equalize, ByLumaMovesAllChannelsAlike) {
  const Frame frame = run_on_cpu({"gaussian"}, random_frame({60, 40, {Sample::f32, 3}}));
  const Frame gray = run_on_cpu({"grayscale"}, frame);
  expect_near(run_on_cpu({"equalize"}, frame),
              to_mat(frame) + repeated(to_mat(run_on_cpu({"equalize"}, gray)) - to_mat(gray), 3), 1e-4);
}

TEST(Colormap, IsWithinTwoLevelsOfOpenCv) {
  const Frame ramp =
      make_frame({256, 1, {Sample::u8, 1}}, [](int x, int) { return splat(static_cast<float>(x) / 255); });
  for (const auto& [name, map] : {std::pair{"viridis", cv::COLORMAP_VIRIDIS},
                                  {"inferno", cv::COLORMAP_INFERNO},
                                  {"plasma", cv::COLORMAP_PLASMA},
                                  {"turbo", cv::COLORMAP_TURBO}}) {
    expect_near(run_on_cpu({std::string("colormap:map=") + name}, ramp),
                per_plane(ramp,
                          [&](cv::Mat& plane) {
                            cv::applyColorMap(plane, plane, map);
                            cv::cvtColor(plane, plane, cv::COLOR_BGR2RGB);
                          }),
                2.0 / 255);
  }
}

TEST(Colormap, DivergingIsNeutralAtZeroAndReachesTheLargerEnd) {
  const Frame values =
      make_frame({3, 1, {Sample::f32, 1}}, [](int x, int) { return splat(4.0F * static_cast<float>(x - 1)); });
  const Frame colours = run_on_cpu({"colormap:map=diverging,low=-1,high=4"}, values);
  // Moreland's blue, grey and red.
  const std::array<Rgba, 3> expected{{{59, 76, 192, 255}, {221, 221, 221, 255}, {180, 4, 38, 255}}};
  expect_near(colours, to_mat(make_frame(colours.desc, [&](int x, int) { return expected.at(x) * (1.0F / 255); })),
              2.5 / 255);
}

TEST(Colormap, CategoricalGivesALabelOneColourOfItsOwnInAnyType) {
  const auto labels = [](Sample sample, float unit) {
    return run_on_cpu({"colormap:map=categorical"}, make_frame({52, 1, {sample, 1}}, [&](int x, int) {
                        return splat(static_cast<float>(x) * unit);
                      }));
  };
  const Frame colours = labels(Sample::f32, 1);
  expect_near(labels(Sample::u8, 1.0F / 255), to_mat(colours), 1e-6);
  expect_near(labels(Sample::u16, 1.0F / 65535), to_mat(colours), 1e-6);
  EXPECT_EQ(luma(pixel_at(colours, 0, 0)), 0);
  for (int a = 0; a < 52; ++a) {
    for (int b = 0; b < a; ++b) {
      const Rgba gap = pixel_at(colours, a, 0) - pixel_at(colours, b, 0);
      EXPECT_GT(std::hypot(gap.r, gap.g, gap.b), 0.1) << a << " and " << b;
    }
  }
}

TEST(Lut, InterpolatesOverTetrahedra) {
  // At a cube's corners these are r and g and b, r or g, and r xor b. Tetrahedra make them min, max and a difference.
  const Frame table = decode_cube("LUT_3D_SIZE 2\n0 0 0\n0 1 1\n0 1 0\n0 1 1\n0 0 1\n0 1 0\n0 1 1\n1 1 0\n");
  const Frame frame = random_frame({40, 40, {Sample::f32, 4}, Alpha::straight});
  const Frame expected = make_frame(frame.desc, [&](int x, int y) {
    const Rgba c = pixel_at(frame, x, y);
    return Rgba{std::min({c.r, c.g, c.b}), std::max(c.r, c.g), std::abs(c.r - c.b), c.a};
  });
  EXPECT_LE(max_difference(through_table(frame, table), expected), 1e-6);
}

TEST(Lut, ReadsA1dTableWithADomainAsWindowsEditorsSaveIt) {
  const Frame table = decode_cube(
      "\xEF\xBB\xBFTITLE \"a b\"\r\n# note\r\nDOMAIN_MIN -1 0 0\r\nDOMAIN_MAX 1 2 4\r\n\r\nLUT_1D_SIZE\t3\r\n0 0 "
      "0\r\n.1 1e0 2 # mid\r\n1 4 3");
  const Frame frame = make_frame({1, 1, {Sample::f32, 3}}, [](int, int) { return Rgba{0.5F, 0.5F, 9, 1}; });
  expect_near(through_table(frame, table), cv::Mat(1, 1, CV_64FC3, {0.55, 0.5, 3}));
}

TEST(Lut, A1dTableShapesTheInputOfA3dOneEachInItsOwnRange) {
  const Frame table = decode_cube(
      "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 3\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n2 2 2\n"
      "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
  const Frame frame = make_frame({1, 1, {Sample::f32, 3}}, [](int, int) { return Rgba{-1, 1, 3, 1}; });
  expect_near(through_table(frame, table), cv::Mat(1, 1, CV_64FC3, {0, 0.25, 0.5}));
}

TEST(Lut, NamesWhatIsWrong) {
  for (const auto& [text, words] : {std::pair{"0 0 0", "no LUT_1D_SIZE"},
                                    {"LUT_3D_SIZE 2\n0 0 0", "calls for 8 entries, and it has 1"},
                                    {"LUT_3D_SIZE 999", "from 2 to 256"},
                                    {"LUT_1D_SIZE 2\n0 0 0\n1 1", "line 3: 3 numbers"},
                                    {"LUT_1D_SIZE 2\n0,5 0 0\n1 1 1", "not '0,5'"},
                                    {"LUT_1D_SIZE 2\nnan 0 0\n1 1 1", "line 2"},
                                    {"LUT_1D_SIZE 2\nDOMAIN_MAX 0 1 1\n0 0 0\n1 1 1", "not below"}}) {
    EXPECT_REFUSED(decode_cube(text), Error, words);
  }
  EXPECT_REFUSED(through_table(random_frame({4, 4}), random_frame({4, 4})), Error, "must be a .cube table");
  EXPECT_REFUSED(run_on_cpu({"lut"}, random_frame({4, 4})), UsageError, "file needs a path");
}

TEST(Lut, KeepsSmallValuesOfATableWithAWideRange) {
  const Frame table = decode_cube("LUT_3D_SIZE 2\n1e-5 0 0\n900 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
  const Frame black = make_frame({1, 1, {Sample::f32, 3}}, [](int, int) { return Rgba{0, 0, 0, 1}; });
  EXPECT_FLOAT_EQ(pixel_at(through_table(black, table), 0, 0).r, 1e-5F);
}

TEST(Lut, HonoursResolvesMarksForVideoRange) {
  const auto grey_through = [](const std::string& marks) {
    const Frame table = decode_cube(marks + "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n");
    const Frame grey = make_frame({1, 1, {Sample::f32, 3}}, [](int, int) { return splat(0.25F); });
    return pixel_at(through_table(grey, table), 0, 0).g;
  };
  EXPECT_NEAR(grey_through("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n"), 0.25, 1e-6);
  EXPECT_NEAR(grey_through("LUT_IN_VIDEO_RANGE\n"), (64 + 0.25 * 876) / 1023, 1e-6);
  EXPECT_NEAR(grey_through("LUT_OUT_VIDEO_RANGE\n"), (0.25 * 1023 - 64) / 876, 1e-6);
}

}  // namespace
}  // namespace tt::test
