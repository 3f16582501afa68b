// What arrays hold and pictures do not: wide integers, float64, and a fourth channel of no stated meaning.
#include <nlohmann/json.hpp>

#include "tests/cli/cli.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

class Arrays : public Cli {};

TEST_F(Arrays, AreComparedExactly) {
  take({"ids-a.npy", "ids-b.npy"});
  python(
      "a = np.full((4, 4), 2**63 + 1, np.uint64); np.save('a.npy', a); a[1, 2] += np.uint64(1); "
      "tifffile.imwrite('b.tif', a, photometric='minisblack')\n"
      "x = np.full((4, 4), 0.1); np.save('x.npy', x); x[3, 0] += 1e-15; np.save('y.npy', x)");
  for (const Words& pair : {Words{"ids-a.npy", "ids-b.npy"}, {"a.npy", "b.tif"}, {"x.npy", "y.npy"}}) {
    EXPECT_EQ(run({"compare", pair[0], pair[1], "--max-abs", "0"}).status, 1) << pair[0];
    EXPECT_EQ(run({"compare", pair[1], pair[1], "--max-abs", "0"}).status, 0) << pair[1];
  }
  const auto json = nlohmann::json::parse(succeed("compare a.npy b.tif --json").out);
  EXPECT_EQ(json["max_abs"], 1);
  EXPECT_EQ(json["worst"], (nlohmann::json{{"x", 2}, {"y", 1}}));
}

TEST_F(Arrays, IntegersThatFloatsWouldChangeAreRefused) {
  python(
      "np.save('ids.npy', np.full((2, 300, 451), 2**24 + 1, np.int32)); np.save('fits.npy', np.full((4, 4), -2**40, "
      "np.int64))");
  for (const char* command : {"apply ids.npy -o o.npy", "apply ids.npy --index 0 -f flip -o o.png",
                              "apply in.png --input i=ids.npy -f multiply:with=i -o o.png"}) {
    const Finished finished = run(split(command, " "));
    EXPECT_EQ(finished.status, 1) << command;
    EXPECT_THAT(finished.err, HasSubstr("ids.npy holds integers"));
  }
  EXPECT_EQ(pixel_at(applied({"ids.npy", "--round", "f32"}, "o.npy"), 0, 0).r, 0x1p24F);
  EXPECT_EQ(pixel_at(applied({"fits.npy"}, "o.npy"), 0, 0).r, -0x1p40F);
}

TEST_F(Arrays, AnOpaqueOneStaysOpaqueAndTransparencySurvives) {
  take({"opaque-rgba.npy"});
  python(
      "a = np.load('opaque-rgba.npy'); a.tofile('dump.bin'); a[..., 3] = 0; np.save('padded.npy', a)\n"
      "b = a.copy(); b[..., 3] = 51; np.save('clear.npy', b); np.save('fade.npy', [a, b]); np.save('f0.npy', a); "
      "np.save('f1.npy', b)");
  const ImageDesc desc = load_image(folder / "padded.npy").desc;
  const std::string raw = fmt::format("{}x{}:rgba8", desc.width, desc.height);
  const auto alpha_of = [&](const std::string& file) {
    return python("print(np.unique(np.array(Image.open('" + file + "').convert('RGBA'))[..., 3]))");
  };
  for (const auto& [source, alpha] : {std::pair<std::string, std::string>{"opaque-rgba.npy", "[255]\n"},
                                      {"dump.bin --raw " + raw, "[255]\n"},
                                      {"padded.npy", "[255]\n"},
                                      {"clear.npy", "[51]\n"},
                                      {"clear.npy --alpha none", "[204]\n"},
                                      {"padded.npy --alpha straight", "[0]\n"}}) {
    succeed("apply " + source + " -f invert -o o.png");
    EXPECT_EQ(alpha_of("o.png"), alpha) << source;
  }
  for (const std::string source : {"fade.npy", "f%d.npy"}) {
    succeed("apply " + source + " -f invert -o n%d.png --overwrite");
    EXPECT_EQ(alpha_of("n0.png") + alpha_of("n1.png"), "[0]\n[51]\n") << source;
  }
  EXPECT_EQ(pixel_at(applied({"opaque-rgba.npy", "-f", "invert"}, "o.npy"), 0, 0).a, 0);
}

TEST_F(Arrays, AFourthChannelIsDataIfALaterFrameLeavesTheUnitRange) {
  python("a = np.full((6, 8, 4), 0.25, 'f4'); np.save('f0.npy', a); a[..., 3] = 7; np.save('f1.npy', a)");
  succeed("apply f%d.npy -f invert -o n%d.tif");
  EXPECT_EQ(python("print([float(tifffile.imread(f'n{i}.tif')[0, 0, 3]) for i in (0, 1)])"), "[0.75, -6.0]\n");
}

class ArraysInTheWindow : public Viewer {};

TEST_F(ArraysInTheWindow, TheExactIntegerIsShownAndNotFiltered) {
  write_file(folder / "ids.npy",
             npy_file("<i8", "(30, 40)", bytes_of(std::vector<std::int64_t>(1200, 9007199254740993))));
  open({"ids.npy"});
  move_to({450, 350});
  EXPECT_TRUE(eventually([&] {
    press("ctrl+c");
    window();
    return clipboard() == "9007199254740993";
  }));
  quit();
  open({"ids.npy", "-f", "flip"});
  EXPECT_TRUE(eventually([&] { return shows_an_error(); }));
}

TEST_F(ArraysInTheWindow, AnOpaqueOneIsSavedOpaque) {
  open({case_file("opaque-rgba.npy"), "-f", "invert"});
  EXPECT_EQ(pixel_at(result(), 1, 1).a, 1);
}

}  // namespace
}  // namespace tt::test
