// Public files, against OpenCV or a plain reader written here.
#include <ImfRgbaFile.h>
#include <tiffio.h>

#include <fstream>
#include <sstream>

#include "core/handle.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/graph/stack.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/unit/opencv_files.hpp"

namespace tt::test {
namespace {

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* const root = std::getenv("TEXELTAP_CORPUS");
    if (root == nullptr) GTEST_SKIP() << "TEXELTAP_CORPUS is not set";
    folder = root;
  }

  /// Calls `check` for each file whose extension starts so. There must be at least `least`.
  void for_each(const std::string& extension, int least, const std::function<void(const Path&)>& check) const {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!lowercase_extension(entry.path()).starts_with(extension)) continue;
      SCOPED_TRACE(entry.path());
      EXPECT_NO_THROW(check(entry.path()));
      --least;
    }
    EXPECT_LE(least, 0);
  }

  static void expect_as_in_opencv(const Path& path, double tolerance = 0, int flags = cv::IMREAD_UNCHANGED) {
    const Frame frame = load_image(path);
    expect_near(frame, read_by_opencv(read_file(path), frame.desc.format.channels, flags), tolerance);
  }

  Path folder;
};

TEST_F(Corpus, Png) {
  for_each(".png", 170, [](const Path& path) {
    Frame frame = load_image(path);
    const std::string bytes = read_file(path);
    if (frame.desc.format.channels == 2 &&
        bytes.find("tRNS") != std::string::npos) {  // OpenCV ignores it in grey files.
      EXPECT_EQ(pixel_at(frame, 0, 0).a, 0);
      EXPECT_EQ(pixel_at(frame, 16, 16).a, 1);
      frame = run_on_cpu({"swizzle:order=r"}, frame);
    }
    expect_near(frame, read_by_opencv(bytes, frame.desc.format.channels), 0);
  });
  EXPECT_EQ(load_image(folder / "pngsuite/basn0g16.png").desc.format, (Format{Sample::u16, 1}));
  EXPECT_EQ(load_image(folder / "pngsuite/basn4a08.png").desc.lanes(), Lanes::gray_alpha);
  EXPECT_EQ(load_image(folder / "pngsuite/tbrn2c08.png").desc.lanes(), Lanes::rgba);
}

TEST_F(Corpus, JpegWithEachOrientationAndWithFourComponents) {
  for_each(".jpg", 21, [](const Path& path) {
    if (path.filename() == "testorig12.jpg") {
      EXPECT_REFUSED(load_image(path), Error, "12-bit JPEG");
    } else {  // OpenCV divides inks by 256.
      const bool inks = path.filename() == "cymk.jpg" || path.filename() == "four_components.jpg";
      expect_as_in_opencv(path, inks ? 2.0 / 255 : 0, cv::IMREAD_COLOR);
    }
  });
}

TEST_F(Corpus, BmpAndPpm) {
  for_each(".bmp", 14, [&](const Path& path) {
    const std::string name = path.stem().string();
    if (name.ends_with("rle")) {
      EXPECT_REFUSED(load_image(path), Error, "RLE compression");
      return;
    }
    const Frame colours = run_on_cpu({"swizzle:order=rgb"}, load_image(path));
    if (name.starts_with("rgb")) {  // OpenCV does not widen 5 bits to the whole range, and ignores masks.
      const Path reference = folder / "bmp/expected" / ((name.starts_with("rgb16") ? name : "rgb24") + ".png");
      expect_near(colours, read_by_opencv(read_file(reference), 3), 1.0 / 255);
    } else {
      expect_near(colours, read_by_opencv(read_file(path), 3, cv::IMREAD_COLOR), 0);
    }
  });
  for_each(".ppm", 1, [](const Path& path) { expect_as_in_opencv(path); });
}

/// A small file of five samples, which OpenCV refuses.
cv::Mat read_inks_and_alpha(const Path& path) {
  const Handle<TIFF*, TIFFClose> file(TIFFOpen(path.c_str(), "r"));
  cv::Mat_<cv::Vec<uchar, 5>> inks(32, 32);
  TIFFReadEncodedStrip(file.get(), 0, inks.data, -1);
  cv::Mat4d colours(inks.size());
  std::ranges::transform(inks, colours.begin(), [](const cv::Vec<double, 5>& ink) {
    const double white = 1 - ink[3] / 255;
    return cv::Vec4d((255 - ink[0]) * white, (255 - ink[1]) * white, (255 - ink[2]) * white, ink[4]) / 255;
  });
  return colours;
}

TEST_F(Corpus, Tiff) {
  const cv::Mat shapes = read_by_opencv(read_file(folder / "tiff/shapes_uncompressed.tif"), 3);
  for_each(".tif", 28, [&](const Path& path) {
    const std::string name = path.stem().string();
    if (name == "hpredict_cmyk") {
      expect_near(load_image(path), read_inks_and_alpha(path));
    } else if (name == "poppies" || name == "shapes_lzw_palette") {
      expect_as_in_opencv(path, 1.0 / 255);  // It cuts a palette to 8 bits.
    } else if (name.starts_with("shapes_") && name != "shapes_jpg" && name != "shapes_uncompressed_half") {
      expect_near(load_image(path), shapes,
                  0.5 / 255);  // One picture, in depths and layouts that OpenCV cannot all read.
    } else {
      expect_as_in_opencv(path);
    }
  });
}

TEST_F(Corpus, TiffPages) {
  for (const char* name : {"shapes_multi_color.tif", "shapes_multi_size.tif", "shapes_tiled_multi.tif"}) {
    const Path path = folder / "tiff" / name;
    std::vector<cv::Mat> pages;
    cv::imreadmulti(path.string(), pages, cv::IMREAD_UNCHANGED);
    EXPECT_EQ(load_picture(path).parts.count, pages.size());
    for (long long index = 0; const cv::Mat& page : pages) {
      SCOPED_TRACE(fmt::format("{} {}", name, index));
      expect_near(load_picture(path, {.index = index++}).frame, in_our_order(page, page.channels()), 1.0 / 255);
    }
  }
}

/// Lets NaN and infinity be compared like other values.
cv::Mat finite(const cv::Mat& image) {
  cv::Mat1d values = image.clone().reshape(1);
  for (double& value : values) value = std::isnan(value) ? 1e300 : std::clamp(value, -1e200, 1e200);
  return values;
}

TEST_F(Corpus, ExrInItsDisplayWindow) {
  for_each(".exr", 29, [](const Path& path) {
    const Frame frame = load_image(path);
    const Imf::RgbaInputFile file(path.c_str());
    const Imath::Box2i& data = file.dataWindow();
    const Imath::Box2i& display = file.displayWindow();
    if ((file.channels() & Imf::WRITE_C) != 0) {  // OpenCV gets chroma wrong, but the picture is there in RGB too.
      const cv::Mat twin = read_by_opencv(read_file(path.parent_path() / "Rec709.exr"), 3);
      EXPECT_LT(cv::norm(to_mat(frame), twin, cv::NORM_L1 | cv::NORM_RELATIVE), 0.05);
      return;
    }
    const cv::Mat pixels = file.channels() == Imf::WRITE_G
                               ? channel_of(read_by_opencv(read_file(path), 3), 1)
                               : read_by_opencv(read_file(path), frame.desc.format.channels);
    cv::Mat expected = cv::Mat::zeros(display.size().y + 1, display.size().x + 1, pixels.type());
    const cv::Point shift(data.min.x - display.min.x, data.min.y - display.min.y);
    const cv::Rect shared = cv::Rect(shift, pixels.size()) & cv::Rect({}, expected.size());
    if (!shared.empty()) pixels(shared - shift).copyTo(expected(shared));
    EXPECT_EQ(cv::norm(finite(to_mat(frame)), finite(expected), cv::NORM_INF), 0);
  });
}

TEST_F(Corpus, NanAndInfinityAreCountedAndLeaveTheRangeFinite) {
  const Frame rings = load_image(folder / "openexr/TestImages/BrightRingsNanInf.exr");
  long long bad = 0;
  float most = 0;
  for (int i = 0; i < rings.desc.pixels(); ++i) {
    const float red = pixel_at(rings, i % rings.desc.width, i / rings.desc.width).r;
    bad += std::isfinite(red) ? 0 : 1;
    if (std::isfinite(red)) most = std::max(most, red);
  }
  Processor processor(make_cpu_backend());
  processor.measure({}, inputs_of(rings), {.measures = {.statistics = true}});
  const Statistics::Channel red = required(required(processor.measurements().poll()).statistics).channels.at(0);
  EXPECT_GT(bad, 0);
  EXPECT_EQ(red.nans + red.infinities, bad);
  EXPECT_EQ(red.most, most);
}

TEST_F(Corpus, Flo) {
  for_each(".flo", 4, [](const Path& path) {
    std::string bytes = read_file(path);
    const cv::Mat1i header(1, 3, reinterpret_cast<int*>(bytes.data()));
    cv::Mat expected;
    cv::Mat(header(2), header(1), CV_32FC2, &bytes[12]).convertTo(expected, CV_64F);
    expect_near(load_image(path), expected, 0);
    EXPECT_TRUE(encode_image(load_image(path), FileType::flo).bytes == bytes);
  });
}

TEST_F(Corpus, FlowIsNearTheTruth) {
  double sum = 0;
  for_each(".flo", 4, [&](const Path& truth) {
    const auto frame = [&](const char* name) { return load_image(truth.parent_path() / name); };
    const double error = endpoint_error(
        run_on_cpu({"flow:with=b"}, frame("frame10.png"), {{"b", frame("frame11.png")}}), load_image(truth));
    RecordProperty(truth.parent_path().filename().string(), std::to_string(error));
    sum += error;
  });
  EXPECT_LT(sum / 4, 0.35);
}

/// A .cube file, read and applied in doubles.
struct PlainCube {
  explicit PlainCube(const Path& path) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      std::istringstream words(line);
      std::string key;
      if (!line.empty() && std::isalpha(line[0]) != 0) words >> key;
      cv::Vec3d numbers;
      if (!(words >> numbers[0])) continue;
      words >> numbers[1] >> numbers[2];
      key.empty() ? entries.push_back(numbers) : void(keys[key] = numbers);
    }
  }

  /// Where `colour` lies among the nodes of the table of `kind`.
  cv::Vec3d place(cv::Vec3d colour, const std::string& kind) {
    const cv::Vec3d range = keys.try_emplace(kind + "_INPUT_RANGE", 0, 1).first->second;
    const cv::Vec3d low = keys.contains("DOMAIN_MIN") ? keys["DOMAIN_MIN"] : cv::Vec3d::all(range[0]);
    const cv::Vec3d high = keys.contains("DOMAIN_MAX") ? keys["DOMAIN_MAX"] : cv::Vec3d::all(range[1]);
    for (int i = 0; i < 3; ++i)
      colour[i] = std::clamp((colour[i] - low[i]) / (high[i] - low[i]), 0.0, 1 - 1e-12) * (keys[kind + "_SIZE"][0] - 1);
    return colour;
  }

  cv::Vec3d operator()(cv::Vec3d colour) {
    const auto size_1d = static_cast<int>(keys["LUT_1D_SIZE"][0]);
    const auto side = static_cast<int>(keys["LUT_3D_SIZE"][0]);
    const cv::Vec3d along = place(colour, "LUT_1D");
    for (int i = 0; i < 3 && size_1d > 0; ++i) {
      const auto node = static_cast<int>(along[i]);
      colour[i] = std::lerp(entries.at(node)[i], entries.at(node + 1)[i], along[i] - node);
    }
    if (side == 0) return colour;
    const cv::Vec3d at = place(colour, "LUT_3D");
    std::multimap<double, int, std::greater<>> steps;  // A tetrahedron's edges go by the largest fraction first.
    int node = size_1d;
    for (int i = 0, stride = 1; i < 3; ++i, stride *= side) {
      node += static_cast<int>(at[i]) * stride;
      steps.emplace(at[i] - std::floor(at[i]), stride);
    }
    colour = entries.at(node);
    for (const auto& [fraction, stride] : steps) {
      colour += fraction * (entries.at(node + stride) - entries.at(node));
      node += stride;
    }
    return colour;
  }

  std::map<std::string, cv::Vec3d> keys;
  std::vector<cv::Vec3d> entries;
};

TEST_F(Corpus, Cube) {
  const Frame colours = run_on_cpu({"contrast:amount=1.5"}, random_frame({30, 30, {Sample::f32, 3}}));
  for_each(".cube", 10, [&](const Path& path) {
    PlainCube plain(path);
    cv::Mat3d expected = to_mat(colours);
    for (cv::Vec3d& colour : expected) colour = plain(colour);
    expect_near(run_on_cpu({"lut:file=/t"}, colours, {{file_input("/t"), load_image(path)}}), expected,
                1e-5 * cv::norm(expected, cv::NORM_INF));
  });
}

}  // namespace
}  // namespace tt::test
