// The filters that move pixels, on the CPU.
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/expect.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using Mapping = std::function<cv::Point2d(double x, double y)>;

/// In doubles: OpenCV's own sampling rounds positions to 1/32.
cv::Mat sampled(const cv::Mat& image, cv::Size size, int border, const Mapping& mapping) {
  cv::Mat result(size, image.type(), cv::Scalar::all(0));
  for (int i = 0; i < 4 * size.area(); ++i) {
    const cv::Point at(i / 4 % size.width, i / 4 / size.width);
    const cv::Point2d from = mapping(at.x, at.y);
    const cv::Point tap(cvFloor(from.x) + i % 2, cvFloor(from.y) + i / 2 % 2);
    const int x = cv::borderInterpolate(tap.x, image.cols, border);
    const int y = cv::borderInterpolate(tap.y, image.rows, border);
    for (int c = 0; c < image.channels() && x >= 0 && y >= 0; ++c) {
      result.ptr<double>(at.y, at.x)[c] +=
          (1 - std::abs(tap.x - from.x)) * (1 - std::abs(tap.y - from.y)) * image.ptr<double>(y, x)[c];
    }
  }
  return result;
}

void expect_mapping(const std::string& stage, const Mapping& mapping) {
  for (const ImageDesc& desc : every_kind(41, 30)) {
    if (desc.transparent()) continue;
    const Frame frame = random_frame(desc);
    for (const auto& [name, border] : borders) {
      SCOPED_TRACE(name_of(desc) + " " + name);
      expect_near(run_on_cpu({stage + ",border=" + name}, frame, example_inputs(desc)),
                  sampled(to_mat(frame), {41, 30}, border, mapping), 3e-5);
    }
  }
}

Mapping inverse_of(const cv::Matx33d& matrix) {
  return [inverse = matrix.inv()](double x, double y) {
    const cv::Vec3d at = inverse * cv::Vec3d(x, y, 1);
    return cv::Point2d(at[0], at[1]) / at[2];
  };
}

cv::Point2d example_map(double x, double y) {
  return {20.5 + std::cos(0.03) * (x - 20.5) - std::sin(0.03) * (y - 15),
          15 + std::sin(0.03) * (x - 20.5) + std::cos(0.03) * (y - 15)};
}

TEST(Geometry, CropFlipAndRightAnglesAreExact) {
  for (const ImageDesc& desc : every_kind(12, 7)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = random_frame(desc);
    const cv::Mat image = to_mat(frame);
    expect_near(run_on_cpu({"crop:x=3,y=1,width=4"}, frame), image(cv::Rect(3, 1, 4, 6)), 0);
    cv::Mat expected;
    for (const auto& [axis, code] : {std::pair{"horizontal", 1}, {"vertical", 0}, {"both", -1}}) {
      cv::flip(image, expected, code);
      expect_near(run_on_cpu({std::string("flip:axis=") + axis}, frame), expected, 0);
    }
    for (const auto& [angle, code] :
         {std::pair{90, cv::ROTATE_90_COUNTERCLOCKWISE}, {180, cv::ROTATE_180}, {-90, cv::ROTATE_90_CLOCKWISE}}) {
      cv::rotate(image, expected, code);
      if (!desc.transparent()) expect_near(run_on_cpu({fmt::format("rotate:angle={}", angle)}, frame), expected, 0);
    }
  }
  EXPECT_REFUSED(run_on_cpu({"crop:x=9,width=4"}, random_frame({12, 7})), Error, "inside the image (it reads 12x7");
}

TEST(Geometry, RotateTurnsAsOpenCvDoes) {
  const cv::Matx23d m = cv::getRotationMatrix2D({20, 14.5}, 25, 1);
  expect_mapping("rotate:angle=25,size=keep",
                 inverse_of({m(0, 0), m(0, 1), m(0, 2), m(1, 0), m(1, 1), m(1, 2), 0, 0, 1}));
}

TEST(Geometry, WarpMapsSourceToResult) {
  expect_mapping("warp:matrix=1.2 0.1 -3; 0 0.9 4", inverse_of({1.2, 0.1, -3, 0, 0.9, 4, 0, 0, 1}));
  expect_mapping("warp:matrix=1.1 0 2; 0.1 1 0; 0.002 -0.001 1", inverse_of({1.1, 0, 2, 0.1, 1, 0, 0.002, -0.001, 1}));
  EXPECT_REFUSED(parse_stage("warp:matrix=1 2 0; 2 4 0"), UsageError, "no inverse");
}

TEST(Geometry, UndistortFollowsOpenCvsModel) {
  expect_mapping("undistort:fx=40,fy=44,cx=19,cy=16,k1=-0.3,k2=0.1,p1=0.01,p2=-0.02,k3=0.05",
                 [](double column, double row) {
                   const double x = (column - 19) / 40;
                   const double y = (row - 16) / 44;
                   const double r2 = x * x + y * y;
                   const double gain = 1 - 0.3 * r2 + 0.1 * r2 * r2 + 0.05 * r2 * r2 * r2;
                   return cv::Point2d(19 + 40 * (x * gain + 0.02 * x * y - 0.02 * (r2 + 2 * x * x)),
                                      16 + 44 * (y * gain + 0.01 * (r2 + 2 * y * y) - 0.04 * x * y));
                 });
}

TEST(Geometry, RemapFollowsItsMaps) {
  expect_mapping("remap:map_x=x,map_y=y", example_map);
  const Frame frame = random_frame({9, 9, {Sample::u8, 1}});
  EXPECT_REFUSED(run_on_cpu({"remap:map_x=source,map_y=source"}, frame), Error, "must be of floats");
}

TEST(Geometry, StitchAddsTwoRemapsAndSkipsAFrameOfNoWeight) {
  const Frame first = random_frame({41, 30, {Sample::u8, 3}});
  const Frame second = random_frame({25, 50, {Sample::u16, 3}}, 3);
  auto inputs = example_inputs(first.desc);
  const cv::Mat weight = repeated(to_mat(inputs[0].frame), 3);
  inputs.push_back({"second", second});
  inputs.push_back({"nan", make_frame(second.desc.with_sample(Sample::f32), [](int, int) { return splat(NAN); })});
  inputs.push_back({"none", make_frame(inputs[0].frame.desc, [](int, int) { return splat(0); })});
  const auto stitched = [&](const std::string& rest) {
    return run_on_cpu({"stitch:map_x0=x,map_y0=y,weight0=w,map_x1=y,map_y1=x," + rest}, first, inputs);
  };
  const cv::Mat a = sampled(to_mat(first), {41, 30}, cv::BORDER_REPLICATE, example_map);
  const cv::Mat b = sampled(to_mat(second), {41, 30}, cv::BORDER_REPLICATE,
                            [](double x, double y) { return cv::Point2d(example_map(x, y).y, example_map(x, y).x); });
  expect_near(stitched("with=second,weight1=w"), a.mul(weight) + b.mul(weight));
  expect_near(stitched("with=nan,weight1=none"), a.mul(weight));
}

TEST(Geometry, WildPositionsAreSafe) {
  constexpr std::array wild{NAN, INFINITY, -INFINITY, 3e38F, -5e9F};
  const Frame map = make_frame({5, 1, {Sample::f32, 1}}, [&](int x, int) { return splat(wild.at(x)); });
  const Frame grey = make_frame({7, 4, {Sample::f32, 1}}, [](int, int) { return splat(0.5F); });
  const auto remapped = [&](const std::string& border) {
    return run_on_cpu({"remap:map_x=m,map_y=m,border=" + border}, grey, {{"m", map}});
  };
  expect_near(remapped("clamp"), cv::Mat1d({1, 5}, {0, 0.5, 0.5, 0.5, 0.5}));
  expect_near(remapped("zero"), cv::Mat1d({1, 5}, {0, 0, 0, 0, 0}));
  for (const char* border : {"wrap", "mirror"}) expect_near(remapped(border), cv::Mat1d({1, 5}, {0, 0, 0, 0.5, 0.5}));
}

/// The matrix that resizes a line, with a clamped border.
cv::Mat resampler(int from, int to, double support, const std::function<double(double)>& kernel) {
  cv::Mat1d matrix(to, from, 0.0);
  const double width = std::max(1.0 * from / to, 1.0);
  for (int i = 0; i < to; ++i) {
    for (int j = -from; j < 2 * from; ++j) {
      const double t = std::abs(j + 0.5 - (i + 0.5) * from / to) / width;
      if (t < support) matrix(i, std::clamp(j, 0, from - 1)) += kernel(t);
    }
    matrix.row(i) /= cv::sum(matrix.row(i))[0];
  }
  return matrix;
}

TEST(Resize, EqualsItsKernelsAndOpenCv) {
  const Frame frame = random_frame({41, 30, {Sample::f32, 1}});
  const auto sinc = [](double t) { return t == 0 ? 1 : std::sin(std::numbers::pi * t) / (std::numbers::pi * t); };
  const auto expect = [&](const char* method, double support, const std::function<double(double)>& kernel) {
    expect_near(run_on_cpu({fmt::format("resize:width=13,height=77,method={}", method)}, frame),
                resampler(30, 77, support, kernel) * to_mat(frame) * resampler(41, 13, support, kernel).t());
  };
  expect("bilinear", 1, [](double t) { return 1 - t; });
  expect("bicubic", 2,
         [](double t) { return t < 1 ? 1 - 2.5 * t * t + 1.5 * t * t * t : -0.5 * (t - 1) * (t - 2) * (t - 2); });
  expect("lanczos", 3, [&](double t) { return sinc(t) * sinc(t / 3); });

  for (const ImageDesc& desc : every_kind(20, 10)) {
    const Frame small = random_frame(desc);
    const auto enlarged = [](const cv::Mat& image, int method) {
      cv::Mat result;
      cv::resize(image, result, {60, 30}, 0, 0, method);
      return result;
    };
    expect_near(run_on_cpu({"resize:height=30,method=nearest"}, small), enlarged(to_mat(small), cv::INTER_NEAREST), 0);
    if (!desc.transparent())
      expect_near(run_on_cpu({"resize:scale=3"}, small), enlarged(to_mat(small), cv::INTER_LINEAR));
  }
  EXPECT_REFUSED(run_on_cpu({"resize:width=30000,height=30000"}, frame), Error, "over the limit");
}

TEST(Geometry, ShrinkingIsAntialiased) {
  const Frame stripes =
      make_frame({200, 200, {Sample::f32, 1}}, [](int x, int) { return splat(static_cast<float>(x % 2)); });
  for (const char* stage :
       {"resize:scale=0.25,border=wrap", "warp:matrix=0.25 0 0; 0 0.25 0,width=50,height=50,border=wrap"}) {
    expect_near(run_on_cpu({stage}, stripes), cv::Mat1d(50, 50, 0.5));
  }
}

}  // namespace
}  // namespace tt::test
