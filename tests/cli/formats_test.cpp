// The files that people really have, held against the tools that make and read them.
#include <fmt/format.h>

#include <random>

#include "interop/gl.hpp"
#include "interop/headless_context.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/expect.hpp"

namespace tt::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Formats : public Cli {
 protected:
  Formats() { take({"ramp.png"}); }

  double mean_difference(const std::string& a, const std::string& b) const {
    return numbers(fmt::format("print(abs(pixels('{}')[..., :3] - pixels('{}')[..., :3]).mean())", a, b)).at(0);
  }
};

TEST_F(Formats, HeicAvifAndJpegXlAreReadAlsoInAFolder) {
  std::filesystem::create_directory(folder / "in");
  for (const std::string kind : {"heic", "avif", "jxl"})
    std::filesystem::copy_file(case_file("ramp." + kind), folder / "in" / fmt::format("{0}.{0}", kind));
  succeed("apply in --format png -o out/");
  for (const std::string kind : {"heic", "avif", "jxl"})
    EXPECT_LE(mean_difference("out/" + kind + ".png", "ramp.png"), 3) << kind;
  EXPECT_TRUE(load_image(folder / "out/avif.png").desc.transparent());
  for (const std::string kind : {"heic", "avif", "jxl"}) {
    const std::string bytes = read_file(case_file("ramp." + kind));
    EXPECT_REFUSED(decode_image(bytes.substr(0, bytes.size() - 20)), Error, "damaged");
  }
}

TEST_F(Formats, AvifAndJpegXlAreWritten) {
  succeed("apply ramp.png -o o.avif");
  succeed("apply ramp.png -o o.jxl");
  tool("avifdec o.avif avif.png");
  tool("djxl o.jxl jxl.png");
  EXPECT_LE(mean_difference("avif.png", "ramp.png"), 1);
  EXPECT_EQ(mean_difference("jxl.png", "ramp.png"), 0);
  take({"pq.png"});
  for (const std::string name : {"pq.avif", "pq.jxl"})
    EXPECT_EQ(applied({"pq.png"}, name).desc.colour, load_image(folder / "pq.png").desc.colour) << name;
}

TEST_F(Formats, GridsDepthAndOrientationAreFollowed) {
  python(
      "Image.open('ramp.png').resize((256, 128)).save('large.png')\n"
      "Image.open('large.png').transpose(Image.ROTATE_90).transpose(Image.FLIP_LEFT_RIGHT).save('turned.png')");
  tool("avifenc -s 10 -d 10 --grid 2x2 --irot 1 --imir 1 large.png grid.avif");
  EXPECT_EQ(applied({"grid.avif"}, "o.png").desc.format.sample, Sample::u16);
  EXPECT_LE(mean_difference("o.png", "turned.png"), 3);
  take({"deep.heic"});  // The same picture, in 10 bits.
  EXPECT_EQ(applied({"deep.heic"}, "o.png").desc.format.sample, Sample::u16);
  EXPECT_LE(mean_difference("o.png", "large.png"), 3);
}

// Both were encoded from this gradient. The first has six tiles, which overhang its edges.
TEST_F(Formats, AHeicGridAndADepthMapAreRead) {
  take({"grid.heic", "depth.heic"});
  python(
      "y, x = np.mgrid[:100, :150]\nImage.fromarray(np.dstack([x, 2 * y, 0 * x + "
      "90]).astype('u1')).save('colour.png')\n"
      "Image.fromarray((255 - x).astype('u1')).save('far.png')");
  const auto error_of = [&](const Words& source, const char* truth) {
    return max_difference(applied(source, "o.png"), load_image(folder / truth));
  };
  EXPECT_LE(error_of({"grid.heic"}, "colour.png"), 3 * one_level);
  EXPECT_LE(error_of({"depth.heic", "--index", "1"}, "far.png"), one_level);
  EXPECT_THAT(succeed("info depth.heic").out, HasSubstr("1: depth"));
}

TEST_F(Formats, ARawFileIsDevelopedAndHasItsMosaic) {
  take({"camera.dng"});
  EXPECT_EQ(name_of(applied({"camera.dng"}, "o.png").desc), "96x64 rgb16");
  EXPECT_GT(numbers("a = pixels('o.png'); print(abs(a[..., 0] - a[..., 2]).mean())").at(0), 10);
  succeed("apply camera.dng --index 1 -o mosaic.npy");
  EXPECT_EQ(python("print(np.array_equal(np.load('mosaic.npy')[..., 0], "
                   "tifffile.TiffFile('camera.dng').pages[0].pages[0].asarray()))"),
            "True\n");
}

TEST_F(Formats, TiffsOfMicroscopesMapsAndOpenCvAreReadWhole) {
  python(R"(
a = np.random.default_rng(1).integers(0, 65536, (5, 32, 32), np.uint16); np.save('a.npy', a[..., None])
tifffile.imwrite('imagej.tif', a, imagej=True, truncate=True)
with tifffile.TiffWriter('thumb.tif') as f:
    f.write(a[0, ::4, ::4], subfiletype=1)
    for page in a: f.write(page)
tifffile.imwrite('sparse.tif', iter([a[0, :16, :16], None, None, None]), shape=(32, 32), dtype='u2', tile=(16, 16)))");
  succeed("compare imagej.tif a.npy --max-abs 0");
  succeed("compare thumb.tif a.npy --max-abs 0");
  EXPECT_EQ(pixel_at(load_image(folder / "sparse.tif"), 20, 20).r, 0);
}

TEST_F(Formats, ALabTiffKeepsItsSixteenBits) {
  // Two greys that 8 bits do not tell apart, and sRGB's red under D50.
  python(R"(
lab = np.array([[[50, 0, 0], [50.02, 0, 0], [54.29, 80.81, 69.89]]])
tifffile.imwrite('lab.tif', np.rint(lab * [655.35, 256, 256]).astype('i4').astype('u2'), photometric='cielab')
np.save('right.npy', np.array([[[(66 / 116) ** 3] * 3, [(66.02 / 116) ** 3] * 3, [1, 0, 0]]], 'f4')))");
  succeed("apply lab.tif -o lab.npy");
  const auto errors = numbers("e = abs(np.load('lab.npy') - np.load('right.npy')); print(e[0, :2].max(), e.max())");
  EXPECT_LT(errors.at(0), 3e-5);
  EXPECT_LT(errors.at(1), 1e-3);
}

TEST_F(Formats, NamedArraysArePartsAndNothingIsUnpickled) {
  take({"ramp.npz", "ramp.safetensors"});
  succeed("compare ramp.npz ramp.png --max-abs 0");
  succeed("compare ramp.safetensors ramp.png --max-abs 0.004");
  python(
      "z = np.arange(12).reshape(3, 4) * (3 + 4j); np.save('z.npy', z); np.save('conjugate.npy', z.conj())\n"
      "np.savez_compressed('many.npz', bias=np.ones(3), code=np.array([[{}]]), z=z.astype('c8'), batch=np.full((2, 5, "
      "6, 3), 7, 'u1'))\n"
      "np.savez_compressed('huge.npz', np.zeros((2, 40000), 'u1'))");
  EXPECT_THAT(succeed("info many.npz").out,
              testing::AllOf(HasSubstr("0: z"), HasSubstr("2: batch: entry 1"), HasSubstr("2 of its arrays")));
  for (const auto& [part, value] :
       {std::pair{"magnitude", 5.0}, {"phase", std::atan2(4, 3)}, {"real", 3}, {"imaginary", 4}})
    EXPECT_NEAR(pixel_at(applied({"many.npz", "--complex", part}, "o.npy"), 1, 0).r, value, 1e-6) << part;
  EXPECT_EQ(run({"compare", "z.npy", "conjugate.npy", "--max-abs", "0"}).status, 1);
  EXPECT_THAT(run({"info", "huge.npz"}).err, HasSubstr("32768"));
}

TEST_F(Formats, ADdsIsAsPillowReadsIt) {
  take({"bc7.dds"});
  succeed("apply bc7.dds -o o.png");
  EXPECT_THAT(numbers("print(abs(pixels('o.png') - pixels('bc7.dds')).max())"), ElementsAre(0));
}

TEST_F(Formats, EveryBlockFormatIsAsOpenGlDecodesIt) {
  constexpr int side = 256;
  const HeadlessContext context;
  std::mt19937 random(1);
  std::string header = read_file(case_file("bc7.dds")).substr(0, 148);
  const auto set = [&](int word, std::uint32_t value) { std::memcpy(&header[4 * word], &value, 4); };
  for (const auto& [code, gl_format, size, tolerance] : {std::tuple{71, 0x83F1, 8, 0.01},
                                                         {74, 0x83F2, 16, 0.01},
                                                         {77, 0x83F3, 16, 0.01},
                                                         {80, 0x8DBB, 8, 0.01},
                                                         {81, 0x8DBC, 8, 0.02},
                                                         {83, 0x8DBD, 16, 0.01},
                                                         {84, 0x8DBE, 16, 0.02},
                                                         {95, 0x8E8F, 16, 0.0},
                                                         {96, 0x8E8E, 16, 0.0},
                                                         {98, 0x8E8C, 16, 1e-6}}) {
    std::string blocks(side * side / 16 * size, 0);
    std::ranges::generate(blocks, std::ref(random));
    // It is the second mipmap of the second layer.
    for (const auto& [word, value] : {std::pair{3, 2 * side}, {4, 2 * side}, {7, 2}, {32, code}, {35, 2}})
      set(word, value);
    const Frame ours = decode_image((header + std::string(9 * blocks.size(), 0)).append(blocks), {{"index", "3"}});
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, gl_format, side, side, 0, static_cast<int>(blocks.size()), blocks.data());
    std::vector<Rgba> theirs(side * side);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, theirs.data());
    float largest = 0;
    for (int i = 0; i < side * side; ++i) {
      for (int channel = 0; channel < ours.desc.format.channels; ++channel)
        largest = std::max(largest, std::abs(lane_of(pixel_at(ours, i % side, i / side) - theirs[i], channel)));
    }
    EXPECT_LE(largest, tolerance) << code;
  }
}

TEST_F(Formats, AnAnimationPlaysAsVideoDoes) {
  take({"five.webp"});
  python(
      "from PIL import ImageSequence\nall = [f.convert('RGB') for f in "
      "ImageSequence.Iterator(Image.open('five.webp'))]\n"
      "all[0].save('five.png', save_all=True, append_images=all[1:], duration=100)");
  for (const std::string name : {"five.webp", "five.png"}) {
    succeed("apply " + name + " -o o.mp4");
    EXPECT_THAT(split(tool("ffprobe -v error -show_entries packet=duration_time -of csv=p=0 o.mp4"), "\n"),
                testing::AllOf(testing::SizeIs(5), Each("0.100000")))
        << name;
  }
}

TEST_F(Formats, AJpegMayLackOnlyItsEndMarker) {
  take({"exif.jpg", "no-end-marker.jpg"});
  succeed("apply no-end-marker.jpg -o o.png");
  EXPECT_EQ(mean_difference("o.png", "exif.jpg"), 0);
  python("Image.open('in.png').save('scans.jpg', progressive=True)");
  const std::string scans = read_file(folder / "scans.jpg");
  EXPECT_EQ(max_difference(decode_image(scans.substr(0, scans.size() - 2)), decode_image(scans)), 0);
  const std::string plain = read_file(folder / "no-end-marker.jpg");
  for (const std::string& cut :
       {plain.substr(0, plain.size() - 9), scans.substr(0, scans.rfind("\xFF\xDA")), scans.substr(0, scans.size() - 9)})
    EXPECT_REFUSED(decode_image(cut), Error, "damaged");
}

TEST_F(Formats, ResolvesTableAndKittisFlowAreUnderstood) {
  take({"video-range.cube", "off-by-one.flo", "kitti-truth.png", "layers.exr"});
  succeed("apply ramp.png -f lut:file=video-range.cube -o o.png");
  EXPECT_EQ(mean_difference("o.png", "ramp.png"), 0);
  EXPECT_THAT(succeed("compare off-by-one.flo kitti-truth.png").out, HasSubstr("endpoint error    1 pixels"));
  succeed("apply layers.exr -o o.npy");
  EXPECT_THAT(numbers("print(np.load('o.npy')[0, 0, :3])"), ElementsAre(0.5, 0.25, 0.125));
}

TEST_F(Formats, PackedBayerDumpsGiveTheirMosaic) {
  const auto codes = [&](const std::string& bytes, const std::string& layout, float top) {
    const Frame frame = decode_image(bytes, {{"raw", layout}});
    std::vector<long> all(frame.desc.width);
    for (int x = 0; x < frame.desc.width; ++x) all[x] = std::lround(pixel_at(frame, x, 0).r * top);
    return all;
  };
  EXPECT_THAT(codes("\x01\x02\x80\xFF\xE4", "4x1:rggb10p", 1023), ElementsAre(4, 9, 514, 1023));
  EXPECT_THAT(codes("\x12\xAB\xC3", "2x1:bggr12p", 4095), ElementsAre(0x123, 0xABC));
  EXPECT_THAT(codes("\x01\x02\xFF\x03", "2x1:grbg10", 1023), ElementsAre(513, 1023));
  EXPECT_REFUSED(codes("\x01\x04\xFF\x03", "2x1:grbg10", 1023), Error, "more than 10 bits");
}

}  // namespace
}  // namespace tt::test
