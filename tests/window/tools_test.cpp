// Inspecting, comparing and tuning in the window. What it shows as text is read through the clipboard.
#include <gmock/gmock.h>

#include <csignal>

#include "app/session/document/settings.hpp"
#include "media/sources/source.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

class Tools : public Viewer {
 protected:
  /// The middle of a row of controls in the open tool.
  static Spot tool_row(int row, int x = 850) { return {x, 319 + 29 * row}; }

  void fill(Spot field, const std::string& text) {
    click(field);
    type(text);
    press("Return");
    window();
  }

  /// Measurements arrive a little after the picture.
  void expect_copies(const std::function<void()>& copy, const std::string& expected) {
    std::string copied;
    EXPECT_TRUE(eventually([&] {
      copy();
      window();
      return (copied = clipboard()) == expected;
    })) << copied
        << " is not " << expected;
  }

  void expect_value(const std::string& expected) {
    expect_copies([&] { press("ctrl+c"); }, expected);
  }

  /// At 1:1, where the picture is in the middle.
  static Spot spot_of(Pixel pixel, const ImageDesc& image) {
    return {213 + (422 - image.width + 1) / 2 + pixel.x, 24 + (649 - image.height + 1) / 2 + pixel.y};
  }

  void expect_shown(const std::function<Rgba(Rgba)>& of_source, float tolerance = one_level) {
    const Frame expected = make_frame(picture.desc, [&](int x, int y) { return of_source(pixel_at(picture, x, y)); });
    EXPECT_TRUE(eventually([&] { return max_difference(middle_of_view(picture.desc), expected) <= tolerance; }));
  }

  static Frame photograph(int width, int height) {
    return run_on_cpu({fmt::format("resize:width={},height={}", width, height)},
                      SourceSpec::parse("sample:").load().frame);
  }
};

bool is_magenta(Rgba c) { return c.r == 1 && c.g == 0 && c.b == 1; }

TEST_F(Tools, FindsTheStageThatMakesANan) {
  save("w.npy",
       make_frame({301, 151, {Sample::f32, 1}}, [](int x, int y) { return splat(x == 200 && y == 40 ? NAN : 0.5F); }));
  open({"in.png", "-f", "exposure", "-f", "multiply:with=w", "-f", "gaussian", "-f", "invert", "--input", "w=w.npy"});
  press("1");
  const Frame before = result();
  press("n");
  ASSERT_TRUE(eventually([&] { return is_magenta(pixel_at(middle_of_view(picture.desc), 200, 40)); }));
  const Frame shown = middle_of_view(picture.desc);
  EXPECT_NEAR(pixel_at(shown, 201, 40).g, pixel_at(picture, 201, 40).g / 2,
              one_level);  // The blur would have spread it.
  move_to(spot_of({200, 40}, picture.desc));
  expect_value("NaN NaN NaN");
  EXPECT_EQ(max_difference(result(), before), 0);
}

TEST_F(Tools, PlaybackStopsAtTheFirstNan) {
  for (int n = 0; n < 30; ++n) {
    const float level = static_cast<float>(n) / 255;
    save(fmt::format("f{:02}.npy", n), make_frame({32, 32, {Sample::f32, 1}}, [&](int x, int) {
           return splat(n % 17 == 16 && x == 0 ? NAN : level);
         }));
  }
  open({"f%02d.npy", "--rate", "500", "-f", "gaussian:sigma=1"});
  for (const char* key : {"space", "Home"}) {
    press(key);
    result();
  }
  press("shift+n");
  press("space");
  ASSERT_TRUE(eventually([&] { return is_magenta(pixel_at(view(), 3, 324)); }));
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(pixel_at(result(), 20, 20).r * 255, 16, 0.01);
}

TEST_F(Tools, RepairsABgrDumpWithAPaddedPitch) {
  const Frame wanted = photograph(300, 170);
  std::string bytes(1024 * 170, '\0');
  for (int i = 0; i < 3 * 300 * 170; ++i)
    bytes[i / 900 * 1024 + i % 900] = static_cast<char>(wanted.view().data[i / 3 * 4 + 2 - i % 3]);
  write_file(folder / "dump.bin", bytes);
  open({"dump.bin"});
  const auto copy_raw = [&] { click({100, 392}); };
  ASSERT_TRUE(eventually([&] { return std::lround(pixel_at(window(), 14, 129).r * 255) == 48; }));
  click({100, 129});
  ASSERT_TRUE(eventually([&] { return !shows_an_error(); }));
  expect_copies(copy_raw, "--raw 1024x170:gray8:1024");
  click({120, 305});
  click({120, 403});
  fill({100, 160}, "300");
  expect_copies(copy_raw, "--raw 300x170:bgr8:1024");
  EXPECT_EQ(max_difference(result(), wanted), 0);

  fill({100, 189}, "9999");  // The file has no more rows.
  expect_copies(copy_raw, "--raw 300x170:bgr8:1024");
}

TEST_F(Tools, TunesADenoiserWithinABudget) {
  const Frame clean = photograph(160, 90);
  const Frame noise = random_frame(clean.desc);
  const Frame noisy = make_frame(
      clean.desc, [&](int x, int y) { return pixel_at(clean, x, y) + (pixel_at(noise, x, y) - 0.5F) * 0.3F; });
  save("clean.png", clean);
  save("noisy.png", noisy);
  const auto error_at = [&](double sigma) {
    const Frame result = run_on_cpu({fmt::format("gaussian:sigma={}", sigma)}, noisy);
    double sum = 0;
    for (int i = 0; i < 160 * 90; ++i) {
      const Rgba gap = pixel_at(result, i % 160, i / 160) - pixel_at(clean, i % 160, i / 160);
      sum += dot(gap, gap);
    }
    return sum;
  };
  const double best = std::ranges::min({0.4, 0.8, 1.2, 1.6, 2.0}, {}, error_at);
  ASSERT_THAT(best, testing::AnyOf(0.8, 1.2));

  open({"noisy.png", "clean.png", "-f", "gaussian:sigma=3"});
  press("t");
  click(tool_row(0));
  click({850, 400});
  fill(tool_row(2, 780), "0.4");
  fill(tool_row(2, 860), "2");
  fill(tool_row(2, 920), "5");
  fill(tool_row(5, 780), "0.000001");
  click(tool_row(5, 950));
  const auto take_best = [&] {
    click(tool_row(6, 700));
    return stack();
  };
  EXPECT_EQ(take_best(), parse_stack({"gaussian:sigma=3"}));
  fill(tool_row(5, 780), "2000");
  EXPECT_TRUE(eventually([&] { return take_best() == parse_stack({fmt::format("gaussian:sigma={}", best)}); }));
  press("ctrl+z");
  EXPECT_EQ(stack(), parse_stack({"gaussian:sigma=3"}));
}

TEST_F(Tools, ReadsTheExactStoredValueOfAnyStage) {
  const ImageDesc desc{64, 40, {Sample::u16, 3}};
  save("deep.png", make_frame(desc, [](int x, int y) { return Rgba{x / 65535.0F, (65535.0F - y) / 65535, 1, 1}; }));
  open({"deep.png", "-f", "exposure:stops=2", "-f", "exposure:stops=-2"});
  press("1");
  move_to(spot_of({0, 0}, desc));
  expect_value("0 65535 65535");
  press("bracketright");
  press("bracketright");
  expect_value("0 4 4");
  press("bracketleft");
  move_to(spot_of({63, 39}, desc));
  expect_value("63 65496 65535");
}

TEST_F(Tools, TheDisplayChangesNoData) {
  open({"in.png"});
  press("1");
  press("e");
  press("e");
  expect_shown([](Rgba c) { return c * 2; });
  press("0");
  press("v");
  press("v");
  expect_shown([](Rgba c) { return splat(c.g); }, 0);
  press("m");
  const Frame mapped = run_on_cpu({"swizzle:order=ggg", "colormap"}, picture);
  EXPECT_LE(max_difference(middle_of_view(picture.desc), mapped), one_level);
  EXPECT_EQ(max_difference(result(), picture), 0);
}

TEST_F(Tools, TheRangeFollowsTheImageAndStatisticsTheRegion) {
  const ImageDesc desc{201, 100, {Sample::f32, 1}};
  save("ramp.npy", make_frame(desc, [](int x, int) { return splat(static_cast<float>(x) - 50); }));
  open({"ramp.npy"});
  press("1");
  const Frame stretched = make_frame(desc, [](int x, int) { return splat(static_cast<float>(x) / 200); });
  EXPECT_TRUE(eventually([&] { return max_difference(middle_of_view(desc), stretched) <= one_level; }));
  drag(spot_of({60, 10}, desc), spot_of({100, 30}, desc), "shift");
  xdotool({"mousemove", "700", "600", "click", "--repeat", "9", "5"});
  expect_copies([&] { click({972, 556}); }, "30");
}

TEST_F(Tools, ComparesWithTheSourceAndASnapshot) {
  open({"in.png", "-f", "exposure:stops=-0.1"});
  press("1");
  const Frame darker = result();
  press("d");
  const Frame gap =
      make_frame(picture.desc, [&](int x, int y) { return (pixel_at(picture, x, y) - pixel_at(darker, x, y)) * 10; });
  EXPECT_LE(max_difference(middle_of_view(picture.desc), gap), one_level);
  press("c");
  expect_copies([&] { click({795, 440}); }, fmt::format("{:.6g}", 17 / 255.0));
  press("b");
  expect_shown([](Rgba) { return Rgba{}; }, 0);
  expect_copies([&] { click({780, 440}); }, "0");

  click({681, 78});
  press("x");
  for (const Frame& side : {picture, darker, picture})
    EXPECT_TRUE(eventually([&] { return max_difference(middle_of_view(picture.desc), side) == 0; }));
  press("s");
  const Frame both = view();
  const ImageDesc middle = picture.desc.with_size(101, 151);
  EXPECT_EQ(max_difference(part(both, 55, 249, middle), part(darker, 100, 0, middle)), 0);
  EXPECT_EQ(max_difference(part(both, 266, 249, middle), part(picture, 100, 0, middle)), 0);
}

TEST_F(Tools, GoesToTheWorstPixel) {
  save("other.png", make_frame(picture.desc, [&](int x, int y) {
         return x == 290 && y == 7 ? Rgba{1, 0, 1, 1} : pixel_at(picture, x, y);
       }));
  open({"other.png"});
  answer_prompt("ctrl+r", "in.png");
  window();
  EXPECT_TRUE(eventually([&] {
    press("j");
    const Frame shown = view();
    return is_magenta(pixel_at(shown, 205, 319)) && is_magenta(pixel_at(shown, 216, 330));
  }));
}

TEST_F(Tools, OnlyOneKindOfScreenshotHasTheOverlays) {
  open({"in.png"});
  press("1");
  const Frame plain = view();
  EXPECT_EQ(max_difference(load_image(shoot("ctrl+shift+F12")), plain), 0);
  move_to(spot_of({20, 20}, picture.desc));
  press("p");
  EXPECT_EQ(max_difference(view(), plain), 0);
  EXPECT_THAT(max_difference(load_image(shoot("ctrl+shift+F12")), plain),
              testing::AllOf(testing::Gt(0.5), testing::Le(1)));
}

TEST_F(Tools, ThePaletteRunsCommandsAndAddsFilters) {
  open({"in.png"});
  for (const char* query : {"add invert", "copy line"}) {
    press("ctrl+p");
    window();
    type(query);
    press("Return");
    window();
  }
  EXPECT_EQ(clipboard(), "texeltap in.png -f invert");
}

TEST_F(Tools, PanelsAndTheWindowsSizeAreRemembered) {
  sized = false;
  open({"in.png"});
  xdotool({"getwindowfocus", "windowsize", "--sync", "900", "600"});
  drag({210, 300}, {260, 300});
  const Size size = size_of(view().desc);
  EXPECT_EQ(quit().status, 0);
  open({"in.png"});
  EXPECT_EQ(size_of(window().desc), (Size{900, 600}));
  EXPECT_EQ(size_of(view().desc), size);
  EXPECT_LT(size.width, 900 - 260 - 360);
}

TEST_F(Tools, TheDocumentIsOfferedBackAfterACrashOnly) {
  open({"in.png", "-f", "exposure:stops=-1", "-f", "invert"});
  click({681, 78});
  const Stack edited = stack();
  ASSERT_TRUE(eventually([&] { return recovery_documents() == 1; }));
  program->signal(SIGKILL);
  program->wait();

  open({"sample:"});
  click({300, 96});
  EXPECT_EQ(stack(), edited);
  EXPECT_EQ(max_difference(result(), run_on_cpu({"invert"}, picture)), 0);
  EXPECT_EQ(quit().status, 0);
  EXPECT_EQ(recovery_documents(), 0);
}

}  // namespace
}  // namespace tt::test
