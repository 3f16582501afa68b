// Files of several pictures: all are filtered and compared, and none is dropped or renumbered.
#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfMultiPartInputFile.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/cli/cli.hpp"
#include "tests/support/videos.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Series : public Cli {
 protected:
  Series() {
    python(R"(
a = np.random.default_rng(1).integers(0, 256, (2, 3, 10, 12, 3), np.uint8)
np.save('batch.npy', a)
pages = [Image.fromarray(page) for page in a[0]]
pages[0].save('pages.tif', save_all=True, append_images=pages[1:])
for name in 'film.webp', 'film.png':
    pages[0].save(name, save_all=True, append_images=pages[1:], duration=[100, 300, 50], lossless=True)
a[1, 2, 4, 5, 0] ^= 1
np.save('changed.npy', a))");
  }

  /// Whether Pillow finds the inverse of the three pages in these files.
  bool hold_inverse(const std::string& pattern) const {
    return python(
               "import glob\nfrom PIL import ImageSequence\nprint(np.array_equal(255 - np.load('batch.npy')[0], "
               "[np.array(page.convert('RGB')) for name in sorted(glob.glob('" +
               pattern + "')) for page in ImageSequence.Iterator(Image.open(name))]))") == "True\n";
  }
};

TEST_F(Series, ARefusalSaysHowToGoOn) {
  EXPECT_THAT(run({"apply", "film.png", "--index", "1", "-o", "a.png"}).err, HasSubstr("apply it to a name with %d"));
  succeed("apply film.png -f invert -o frame-%d.png");
  EXPECT_TRUE(hold_inverse("frame-*.png"));

  succeed("apply film.webp --index 0 -o in.webp");
  EXPECT_THAT(run({"apply", "in.png", "in.webp", "--format", "tif", "-o", "out/"}).err,
              HasSubstr("apply to them separately, or give -o a pattern with %04d"));
  succeed("apply in.png in.webp -o both-%04d.tif");
}

TEST_F(Series, ApplyKeepsEveryPageAndFrame) {
  for (const std::string name : {"pages.tif", "film.webp", "film.png"}) {
    EXPECT_THAT(succeed("apply " + name + " -f invert -o out/").err, Not(HasSubstr("first")));
    EXPECT_TRUE(hold_inverse("out/" + name)) << name;
    succeed(fmt::format("apply {0} -f invert -o named-{0}", name));
    EXPECT_TRUE(hold_inverse("named-" + name)) << name;
  }
  EXPECT_EQ(
      python("from PIL import ImageSequence\nfor name in 'out/film.webp', 'out/film.png':\n"
             "  print([(f.load(), int(f.info['duration']))[1] for f in ImageSequence.Iterator(Image.open(name))])"),
      "[100, 300, 50]\n[100, 300, 50]\n");
}

TEST_F(Series, AFormatOfOnePictureGetsNumberedFilesOrIfItIsNamedTheFirst) {
  succeed("apply pages.tif -f invert -o out/ --format png");
  EXPECT_THAT(folder.names("out"), ElementsAre("pages-0000.png", "pages-0001.png", "pages-0002.png"));
  EXPECT_TRUE(hold_inverse("out/*"));
  succeed("apply pages.tif in.png -f invert -o n%d.png");
  EXPECT_TRUE(hold_inverse("n[012].png"));
  EXPECT_EQ(load_image(folder / "n3.png").desc, picture.desc);
  EXPECT_THAT(succeed("apply pages.tif -o one.png").err, HasSubstr("holds 3 pictures, and the first"));
  succeed("apply pages.tif --index 1 -o second.tif");
  EXPECT_EQ(load_picture(folder / "second.tif").parts.count, 1);
}

TEST_F(Series, ABatchKeepsItsAxesAndAnInputAsLongGoesWithIt) {
  EXPECT_EQ(succeed("apply batch.npy --input b=changed.npy -f difference:with=b -o out.npy --mode cpu").err, "");
  EXPECT_EQ(python("a = np.load('out.npy'); print(a.shape, np.argwhere(a).tolist())"),
            "(2, 3, 10, 12, 3) [[1, 2, 4, 5, 0]]\n");
}

TEST_F(Series, ADamagedPageLeavesNoFile) {
  python(
      "t = tifffile.TiffFile('pages.tif'); at = t.pages[1].tags['StripOffsets'].valueoffset\n"
      "f = open('pages.tif', 'r+b'); f.seek(at); f.write(b'\\xff\\xff\\xff\\x7f')");
  EXPECT_EQ(run({"apply", "pages.tif", "-o", "out/"}).status, 1);
  EXPECT_THAT(folder.names("out"), testing::IsEmpty());
}

TEST_F(Series, AnExrsOtherLayersPassThrough) {
  take({"layers.exr"});
  succeed("apply layers.exr -f exposure:stops=1 -o out.exr");
  succeed("apply layers.exr -f resize:scale=0.5 -o small.exr");
  const Picture result = load_picture(folder / "out.exr");
  EXPECT_EQ(result.parts.name(0), "ViewLayer.Combined.R,G,B,A");
  EXPECT_EQ(pixel_at(result.frame, 1, 1).g, 0.5F);
  EXPECT_EQ(max_difference(load_picture(folder / "out.exr", {.index = 1}).frame,
                           load_picture(folder / "layers.exr", {.index = 1}).frame),
            0);
  const Imf::MultiPartInputFile small((folder / "small.exr").c_str());
  ASSERT_EQ(small.parts(), 2);
  EXPECT_NE(small.header(1).channels().findChannel("ViewLayer.AO.R"), nullptr);
  EXPECT_EQ(load_image(folder / "small.exr").desc.width, 4);
}

TEST_F(Series, CompareSeesEveryEntryAndFrame) {
  const Finished batch = run({"compare", "batch.npy", "changed.npy", "--max-abs", "0", "--json"});
  EXPECT_EQ(batch.status, 1);
  const auto json = nlohmann::json::parse(batch.out);
  EXPECT_EQ(json["worst"], (nlohmann::json{{"x", 5}, {"y", 4}, {"frame", 5}}));
  EXPECT_EQ(json["differing_pixels"], 1);
  EXPECT_NEAR(json["psnr"].get<double>(), 10 * std::log10(255.0 * 255 * 6 * 360), 1e-3);
  succeed("compare pages.tif film.webp --max-abs 0");

  ffmpeg(folder, counting + " -c:v ffv1 a.mkv");
  ffmpeg(folder, "-i a.mkv -vf negate=enable=eq(n\\,30) -c:v ffv1 b.mkv");
  ffmpeg(folder, "-i a.mkv -frames:v 49 -c:v ffv1 short.mkv");
  succeed("compare a.mkv a.mkv --max-abs 0");
  EXPECT_EQ(run({"compare", "a.mkv", "b.mkv", "--max-abs", "0"}).status, 1);
  for (const Words& pair : {Words{"a.mkv", "short.mkv"}, {"short.mkv", "a.mkv"}, {"pages.tif", "batch.npy"}}) {
    const Finished finished = run({"compare", pair[0], pair[1]});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("lengths differ"));
  }
  succeed("apply a.mkv -o still.png");
  EXPECT_THAT(succeed("compare still.png a.mkv --max-abs 0").err, HasSubstr("only its first frame"));
}

TEST_F(Series, ADamagedFrameKeepsItsNumber) {
  for (int i = 0; i < 4; ++i) save_image(folder / fmt::format("f{}.png", i), random_frame({8, 8}, i));
  write_file(folder / "f1.png", "\x89PNG\r\n\x1A\nshort");
  std::filesystem::create_directory(folder / "out");
  EXPECT_EQ(run({"apply", "f%d.png", "-f", "temporal-average", "-o", "out/%d.png"}).status, 1);
  EXPECT_THAT(folder.names("out"), ElementsAre("0.png", "2.png", "3.png"));
}

TEST_F(Series, ABatchNamesWhatItSkipsAndFailsForAPicture) {
  std::filesystem::create_directories(folder / "in/inner");
  save_image(folder / "in/a.png", picture);
  write_file(folder / "in/notes.txt", "text");
  EXPECT_THAT(succeed("apply in -o out/").err,
              HasSubstr("skipped 2 entries that are not pictures or videos: in/inner/, in/notes.txt"));
  write_file(folder / "in/b.psd", "8BPS and so on");
  const Finished finished = run({"apply", "in", "-o", "again/"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("in/b.psd: it is a Photoshop file"));
  EXPECT_THAT(folder.names("again"), ElementsAre("a.png"));
}

TEST_F(Series, MemoryFollowsThePartThatIsRead) {
  python(
      "for name, shape in ('first.npy', (2500, 1000, 1000)), ('last.npy', (1000, 1000, 600)):\n"
      "  a = np.lib.format.open_memmap(name, 'w+', np.uint8, shape); a[7, 7, 7] = 255; a.flush()");
  for (const std::string source :
       {"first.npy --axes chw", "last.npy --axes hwc", "first.npy --raw 1000x1000:gray8:0:128"}) {
    EXPECT_LT(succeed("apply " + source + " --index 7 --mode cpu -o slice.png").peak_kibibytes, 150'000) << source;
    EXPECT_EQ(pixel_at(load_image(folder / "slice.png"), 7, 7).r, 1) << source;
  }
  const PictureFile file(folder / "first.npy", {});
  std::filesystem::resize_file(folder / "first.npy", 1 << 20);
  EXPECT_THAT([&] { file.read(9); }, testing::ThrowsMessage<Error>(HasSubstr("shrank")));
}

}  // namespace
}  // namespace tt::test
