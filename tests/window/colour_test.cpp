// Colour from file to file and to the window, held against Pillow, zimg and the standards' own figures.
#include <complex>

#include "tests/cli/cli.hpp"
#include "tests/support/profiles.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Le;
using testing::Pointwise;

const std::vector<double> bars{200, 40, 40, 40, 170, 60, 50, 70, 200, 220, 160, 130};

/// Its angle is the hue.
std::complex<double> chroma_of(const double* rgb) {
  return {rgb[0] - (rgb[1] + rgb[2]) / 2, (rgb[1] - rgb[2]) * std::sqrt(0.75)};
}

class Colours : public Cli {
 protected:
  std::vector<double> bars_in(const std::string& name) const {
    return numbers("a = pixels('" + name + "'); h, w = a.shape[:2]; print(a[h // 2, w // 8::w // 4, :3])");
  }
  double largest_difference(const std::string& a, const std::string& b) const {
    return numbers(fmt::format("print(abs(pixels('{}') - pixels('{}')).max())", a, b)).at(0);
  }
};

TEST_F(Colours, HdrVideoIsToneMappedForAPictureAndStaysHdrInAVideo) {
  for (const std::string name : {"bars-pq.mov", "bars-hlg.mov"}) {
    take({name});
    succeed("apply " + name + " -o o.png");
    const std::vector<double> shown = bars_in("o.png");
    for (std::size_t i = 0; i < bars.size(); i += 3) {
      const std::complex<double> kept = chroma_of(&shown.at(i)) / chroma_of(&bars[i]);
      EXPECT_GT(std::abs(kept), 0.75) << name;
      EXPECT_LT(std::abs(std::arg(kept)), 0.12) << name;
    }
    succeed("apply " + name + " -f flip:axis=vertical -o o.mp4");
    const std::string tags =
        "ffprobe -v error -show_entries stream=pix_fmt,color_space,color_transfer,color_primaries -of csv ";
    EXPECT_EQ(tool(tags + "o.mp4"), tool(tags + name));
    succeed("compare o.mp4 " + name + " --min-psnr 35");
    succeed("apply " + name + " --color keep -o kept.png");
    EXPECT_TRUE(load_image(folder / "kept.png").desc.colour.hdr());
  }
}

TEST_F(Colours, UntaggedVideoIsGuessedBySize) {
  take({"bars-untagged.mp4"});
  succeed("apply bars-untagged.mp4 -o o.png");
  EXPECT_THAT(bars_in("o.png"), Pointwise(DoubleNear(4), bars));
  succeed("apply bars-untagged.mp4 -o o.mp4");
  ffmpeg(folder, "-i o.mp4 -frames:v 1 -vf zscale,format=gbrp played.png");
  EXPECT_THAT(bars_in("played.png"), Pointwise(DoubleNear(4), bars));
  succeed("apply bars-untagged.mp4 --yuv bt601 -o as601.png");
  EXPECT_GT(largest_difference("o.png", "as601.png"), 15);
}

TEST_F(Colours, VideoIsConvertedAsZimgDoes) {
  const std::string edges =
      "-f lavfi -i "
      "nullsrc=s=64x48:d=0.04,format=yuv420p,geq=lum=126:cb=100+40*mod(X\\,2):cr=110+30*mod(floor(Y/3)\\,2) ";
  const auto convert = [&](const std::string& how) {
    ffmpeg(folder, edges + how + " -crf 1 a.mkv");
    succeed("apply a.mkv --depth u8 --color keep -o ours.png");
  };
  for (const char* how : {"-colorspace bt709 -chroma_sample_location left",
                          "-colorspace smpte170m -color_range pc -chroma_sample_location center",
                          "-colorspace bt2020nc -chroma_sample_location topleft -pix_fmt yuv420p10le",
                          "-colorspace bt709 -chroma_sample_location left -pix_fmt yuv422p10le"}) {
    convert(how);
    ffmpeg(folder, "-i a.mkv -vf zscale=filter=bilinear,format=gbrp theirs.png");
    EXPECT_THAT(numbers("print(abs(pixels('ours.png') - pixels('theirs.png'))[2:-2, 2:-2].max())"), Each(Le(1))) << how;
  }

  // Each field is a picture of its own, with its chroma a quarter of a row off the middle, as MPEG-2 places it.
  convert("-colorspace bt709 -flags +ildct -top 1");
  ffmpeg(folder, "-i a.mkv -f rawvideo a.yuv");
  EXPECT_THAT(numbers(R"(
a = np.fromfile('a.yuv', np.uint8).astype(float); y = a[:3072].reshape(48, 64)[:, 0]; cr = a[3840:].reshape(24, 32)[:, 0]
for f in 0, 1:
    red = (y[f::2] - 16) / 219 + 1.5748 * (np.interp(np.arange(24), 2 * np.arange(12) + 0.25 + f / 2, cr[f::2]) - 128) / 224
    print(abs(255 * red - pixels('ours.png')[f::2, 0, 0]).max()))"),
              Each(Le(0.51)));
}

TEST_F(Colours, WhiteIsWhiteInTenBits) {
  save_image(folder / "w0.png", make_frame({16, 16, {Sample::u16, 3}}, [](int, int) { return splat(1); }));
  succeed("apply w%d.png -o w.mkv");
  ffmpeg(folder, "-i w.mkv -f rawvideo w.yuv");
  EXPECT_THAT(numbers("print(np.unique(np.fromfile('w.yuv', '<u2')))"), ElementsAre(512, 940));
  EXPECT_EQ(pixel_at(applied({"w.mkv"}, "w.npy"), 3, 3).g, 1);
}

TEST_F(Colours, APictureComesBackFromFloats) {
  take({"ramp.png"});
  succeed("apply ramp.png -o a.exr");
  succeed("apply a.exr -o a.tif");
  for (const std::string name : {"a.exr", "a.tif"}) {
    succeed("apply " + name + " --depth u8 -o back.png");
    EXPECT_LE(largest_difference("back.png", "ramp.png"), 1) << name;
  }
  EXPECT_THAT(succeed("compare ramp.png a.exr --max-abs 0.001").err, HasSubstr("converted from linear to sRGB"));
  EXPECT_EQ(run({"compare", "ramp.png", "a.exr", "--max-abs", "0.1", "--color", "keep"}).status, 1);
  const std::string sweep = "sweep ramp.png -f exposure --vary exposure.stops=0:1:2 --reference a.exr";
  EXPECT_THAT(succeed(sweep).err, HasSubstr("the reference was converted from linear to sRGB"));
  EXPECT_THAT(succeed(sweep + " --encoding data").err, testing::Not(HasSubstr("converted")));
  succeed("apply ramp.png --input e=a.exr -f blend:with=e -o both.png");
  EXPECT_LE(largest_difference("both.png", "ramp.png"), 1);
  const Frame slopes = applied({"ramp.png", "-f", "sobel:output=x"}, "slopes.exr");
  EXPECT_NEAR(pixel_at(slopes, 20, 20).b, -24.0 / 255, 1e-4);
  EXPECT_EQ(slopes.desc.colour, plain_data);
}

TEST_F(Colours, TagsAreKeptOrConverted) {
  take({"linear.png", "pq.png", "rec2020.exr"});
  succeed("apply linear.png -f flip -o o.png");
  EXPECT_THAT(numbers("print(np.unique(pixels('o.png')))"), ElementsAre(128));
  succeed("apply pq.png -f flip -o o.png");
  EXPECT_EQ(tool("exiftool -s3 -TransferCharacteristics o.png"), "SMPTE ST 2084, ITU BT.2100 PQ\n");
  succeed("apply rec2020.exr -o o.exr");
  EXPECT_THAT(tool("exiftool -s3 -Chromaticities o.exr"), testing::StartsWith("0.708"));
  succeed("apply o.exr --depth u8 -o o.png");
  EXPECT_THAT(numbers("print(pixels('o.png')[0, 0, :3])"), Pointwise(DoubleNear(1), {194, 116, 82}));
  EXPECT_THAT(succeed("info rec2020.exr").out, HasSubstr("linear, Rec. 2020"));
}

TEST_F(Colours, AProfileSurvivesSequencesAndIsConvertedAsLittleCmsDoes) {
  const std::string profile = adobe_rgb_profile();
  const Frame flat = make_frame({32, 32, {Sample::u8, 3}}, [](int, int) { return Rgba{0.55F, 0.7F, 0.4F, 1}; });
  for (const char* name : {"f0.png", "f1.png"}) save_image(folder / name, tagged(flat, colour_of_profile(profile)));
  const std::string in_srgb =
      "from PIL import ImageCms as C\nimport io\nim = Image.open('{}')\n"
      "C.profileToProfile(im, io.BytesIO(im.info['icc_profile']), C.createProfile('sRGB'), "
      "outputMode='RGB').save('lcms.png', icc_profile=None)";
  python(fmt::format(fmt::runtime(in_srgb), "f0.png"));
  succeed("apply f%d.png -f temporal-average -o out/");
  EXPECT_EQ(profile_of(load_image(folder / "out/frame-0001.png")), profile);
  succeed("apply f%d.png -o f.mp4");
  ffmpeg(folder, "-i f.mp4 -frames:v 1 -vf zscale,format=gbrp played.png");
  EXPECT_LE(largest_difference("played.png", "lcms.png"), 2);
  succeed("apply f0.png -f convert-color -o stage.png");
  EXPECT_LE(largest_difference("stage.png", "lcms.png"), 1);

  write_file(folder / "inks.icc", press_profile());
  python("Image.new('CMYK', (16, 16), (200, 60, 30, 40)).save('inks.jpg', icc_profile=open('inks.icc', 'rb').read())");
  python(fmt::format(fmt::runtime(in_srgb), "inks.jpg"));
  succeed("apply inks.jpg -o inks.png");
  EXPECT_LE(largest_difference("inks.png", "lcms.png"), 1);
}

TEST(ConvertColor, GivesTheStandardsFiguresAndComesBack) {
  const auto converted = [](Rgba c, const std::string& to) {
    const Rgba result = pixel_at(
        run_on_cpu({"convert-color:to=" + to}, make_frame({1, 1, {Sample::f32, 3}}, [&](int, int) { return c; })), 0,
        0);
    return std::vector<double>{result.r, result.g, result.b};
  };
  const Rgba red{1, 0, 0, 1};
  const std::vector<std::tuple<std::string, Rgba, std::vector<double>>> known{
      {"linear", splat(0.5F), {0.214, 0.214, 0.214}},
      {"display-p3", red, {0.9175, 0.2003, 0.1386}},
      {"pq", splat(1), {0.5807, 0.5807, 0.5807}},
      {"hlg", splat(1), {0.75, 0.75, 0.75}},
      {"acescg", red, {0.6131, 0.0702, 0.0206}},
      {"ycbcr", red, {0.299, 84.97 / 255, 255.5 / 255}},
      {"lab", red, {0.5324, (80.09 + 128) / 255, (67.2 + 128) / 255}},
      {"hsv", {0.2F, 0.4F, 0.8F, 1}, {220.0 / 360, 0.75, 0.8}},
      {"rec2020", red, {linear_to_srgb(0.6274F), linear_to_srgb(0.0691F), linear_to_srgb(0.0164F)}}};
  const Frame frame = random_frame({30, 30, {Sample::f32, 4}, Alpha::straight});
  for (const auto& [to, colour, expected] : known) {
    EXPECT_THAT(converted(colour, to), Pointwise(DoubleNear(5e-4), expected)) << to;
    EXPECT_LE(max_difference(run_on_cpu({"convert-color:to=" + to, "convert-color:to=srgb"}, frame), frame), 1e-3)
        << to;
  }
}

class ColoursInTheWindow : public Viewer {};

TEST_F(ColoursInTheWindow, AreShownInSrgb) {
  const auto middle = [&](int offset) {
    const Frame all = view();
    const Rgba c = pixel_at(all, all.desc.width * (2 * offset + 1) / 8, all.desc.height / 2) * 255;
    return std::vector<double>{c.r, c.g, c.b};
  };
  for (const auto& [name, expected] : {std::pair{"linear.png", std::vector<double>{128, 128, 128}},
                                       {"rec2020.exr", {194, 116, 82}},
                                       {"bars-pq.mov", {40, 170, 60}}}) {
    open({case_file(name)});
    press("f");
    EXPECT_THAT(middle(1), Pointwise(DoubleNear(5), expected)) << name;
    quit();
  }
}

}  // namespace
}  // namespace tt::test
