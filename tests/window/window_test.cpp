#include <gmock/gmock.h>

#include "core/error.hpp"
#include "library/preset_file.hpp"
#include "tests/support/gpu.hpp"
#include "tests/window/desktop.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

TEST_F(Viewer, AddAFilterDragItsSliderUndoAndRedo) {
  open({"in.png"});
  EXPECT_EQ(max_difference(result(), picture), 0);
  press("a");
  window();
  type("expo");
  press("Return");
  EXPECT_EQ(stack(), parse_stack({"exposure"}));

  const auto found = knobs();
  ASSERT_EQ(found.size(), 1);
  drag(found[0], {found[0].x - 30, found[0].y});
  const Stack dragged = stack();
  const double stops = std::get<double>(dragged.stages.at(0).values[0]);
  EXPECT_LT(stops, -1);
  const Frame darker = make_frame(
      picture.desc, [&](int x, int y) { return pixel_at(picture, x, y) * std::exp2(static_cast<float>(stops)); });
  EXPECT_LE(max_difference(result(), darker), one_level);

  press("ctrl+z");
  EXPECT_EQ(stack(), parse_stack({"exposure"}));
  EXPECT_EQ(max_difference(result(), picture), 0);
  press("ctrl+shift+z");
  EXPECT_EQ(stack(), dragged);
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Viewer, TypedValuesAreTakenOrRefused) {
  open({"in.png", "-f", "gaussian"});
  const Spot field{960, knobs().at(0).y};
  for (const char* typed : {"3.5", "999"}) {
    click(field);
    type(typed);
    press("Return");
    EXPECT_EQ(stack(), parse_stack({"gaussian:sigma=3.5"}));
  }
  EXPECT_TRUE(shows_an_error());
  EXPECT_LE(max_difference(result(), run_on_cpu({"gaussian:sigma=3.5"}, picture)), one_level);
}

TEST_F(Viewer, StagesAreReorderedBypassedAndRemoved) {
  open({"in.png", "-f", "exposure:stops=1", "-f", "threshold"});
  const auto found = knobs();
  ASSERT_EQ(found.size(), 2);
  const int first = found[0].y - 29;
  drag({780, found[1].y - 29}, {780, first});
  EXPECT_EQ(stack(), parse_stack({"threshold", "exposure:stops=1"}));
  click({681, first});
  EXPECT_LE(max_difference(result(), run_on_cpu({"exposure:stops=1"}, picture)), one_level);
  click({978, first});
  EXPECT_EQ(stack(), parse_stack({"exposure:stops=1"}));
}

TEST_F(Viewer, SavedBytesEqualShownBytes) {
  open({"in.png", "-f", "invert"});
  press("1");
  const Frame inverted = run_on_cpu({"invert"}, picture);
  EXPECT_EQ(max_difference(middle_of_view(picture.desc), inverted), 0);
  const Area area = picture_area();
  for (int i = 0; i < 4; ++i) window();
  const Frame whole = window();
  EXPECT_EQ(size_of(whole.desc), (Size{1001, 701}));
  const Frame top = part(view(), 0, 0, picture.desc.with_size(area.size.width, 480));  // One notice fits below.
  EXPECT_EQ(max_difference(part(whole, area.x, area.y, top.desc), top), 0);
}

TEST_F(Viewer, HighDensityScalesTheControlsOnceAndThePictureNever) {
  const auto height_of_bars = [&] {
    open({"in.png"});
    press("Tab");
    press("1");
    EXPECT_EQ(max_difference(middle_of_view(picture.desc), picture), 0);
    xdotool({"getwindowfocus", "windowsize", "--sync", "801", "601"});
    EXPECT_TRUE(eventually([&] { return view().desc.width == 801; }));
    const int height = window().desc.height - view().desc.height;
    quit();
    return height;
  };
  set_dots_per_inch(display(), 192);
  const int dense = height_of_bars();
  set_dots_per_inch(display(), 96);
  EXPECT_NEAR(dense, 2 * height_of_bars(), 4);
}

TEST_F(Viewer, ShrinksSmoothlyAndEnlargesSharply) {
  save("lines.png",
       make_frame({1500, 1500, {Sample::u8, 1}}, [](int x, int) { return splat(static_cast<float>(x % 2)); }));
  open({"lines.png"});
  const ImageDesc row{64, 1, {Sample::u8, 1}};
  for (const char* key : {"1", "minus", "minus"}) press(key);
  EXPECT_LE(max_difference(middle_of_view(row), make_frame(row, [](int, int) { return splat(0.5F); })), one_level);
  for (const char* key : {"1", "equal", "equal"}) press(key);
  EXPECT_EQ(max_difference(middle_of_view(row),
                           make_frame(row, [](int x, int) { return splat(static_cast<float>(x / 4 % 2)); })),
            0);
}

TEST_F(Viewer, ZoomsAboutThePointerAndPans) {
  save("dot.png",
       make_frame(picture.desc, [](int x, int y) { return Rgba{x / 6 == 35 && y / 6 == 10 ? 1.0F : 0.0F, 0, 0, 1}; }));
  open({"dot.png"});
  press("1");
  const Area area = picture_area();
  const Spot dot{(area.size.width - 301) / 2 + 213, (area.size.height - 151) / 2 + 63};
  move_to({area.x + dot.x, area.y + dot.y});
  xdotool({"click", "--repeat", "8", "--delay", "5", "4"});
  const auto is_red = [](const Frame& shown, int x, int y) { return pixel_at(shown, x, y).r == 1; };
  const Frame zoomed = view();
  EXPECT_TRUE(is_red(zoomed, dot.x - 6, dot.y - 6) && is_red(zoomed, dot.x + 6, dot.y + 6));
  drag({400, 200}, {340, 250});
  EXPECT_TRUE(is_red(view(), dot.x - 60, dot.y + 50));
}

TEST_F(Viewer, WipeIsOffAtFirstAndThenShowsTheSourceOnTheLeft) {
  open({"in.png", "-f", "invert"});
  press("1");
  const Frame inverted = run_on_cpu({"invert"}, picture);
  EXPECT_EQ(max_difference(middle_of_view(picture.desc), inverted), 0);
  press("w");
  const Frame wiped = middle_of_view(picture.desc);
  const ImageDesc side = picture.desc.with_size(145, 151);
  EXPECT_EQ(max_difference(part(wiped, 0, 0, side), part(picture, 0, 0, side)), 0);
  EXPECT_EQ(max_difference(part(wiped, 156, 0, side), part(inverted, 156, 0, side)), 0);
}

TEST_F(Viewer, ShowsAChequerboardUnderAlpha) {
  save("clear.png", make_frame({50, 50, {Sample::u8, 2}, Alpha::straight}, [](int, int) { return Rgba{}; }));
  open({"clear.png"});
  const Frame shown = view();
  EXPECT_NEAR(std::abs(pixel_at(shown, 205, 305).g - pixel_at(shown, 215, 305).g), 0.2, 0.01);
}

TEST_F(Viewer, ADroppedScreenshotRestoresItsStackAndADroppedPictureOpens) {
  const Frame other = random_frame({40, 30, {Sample::u16, 1}}, 3);
  save("other.png", other);
  open({"in.png", "-f", "sobel"});
  const Path shot = shoot();
  EXPECT_EQ(
      Process({texeltap_program(), "apply", "in.png", "--preset", shot.string(), "-o", "again.png"}, folder.path())
          .wait()
          .status,
      0);
  EXPECT_LE(max_difference(load_image(folder / "again.png"), load_image(shot)), one_level);

  click({978, 78});
  ASSERT_EQ(stack(), Stack{});
  drop(folder / "other.png");
  EXPECT_TRUE(eventually([&] { return max_difference(result(), other) == 0; }));
  drop(shot);
  EXPECT_TRUE(eventually([&] { return stack() == parse_stack({"sobel"}); }));
}

TEST_F(Viewer, ErrorsAreShownAndTheStackSurvivesThem) {
  write_file(folder / "cut.png", read_file(folder / "in.png").substr(0, 999));
  save("small.png", random_frame({9, 9}));
  open({"in.png", "cut.png", "small.png", "--input", "w=in.png", "-f", "multiply:with=w"});
  for (const bool fails : {true, true, false}) {
    press("Right");
    EXPECT_TRUE(eventually([&] { return shows_an_error() == fails; }));
  }
  EXPECT_LE(max_difference(result(), run_on_cpu({"multiply:with=source"}, picture)), one_level);
}

TEST_F(Viewer, SavesAndLoadsThroughThePathField) {
  open({"in.png", "-f", "invert"});
  answer_prompt("ctrl+shift+s", "my look.json");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "my look.json"); }));
  answer_prompt("ctrl+s", "out.npy");
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "out.npy"); }));
  EXPECT_EQ(max_difference(load_image(folder / "out.npy"), run_on_cpu({"invert"}, picture)), 0);
  click({978, 78});
  ASSERT_EQ(stack(), Stack{});
  answer_prompt("ctrl+shift+o", "my look.json");
  EXPECT_TRUE(eventually([&] { return stack() == parse_stack({"invert"}); }));
}

TEST_F(Viewer, OpensThroughTheDesktopsDialog) {
  write_file(tools / "zenity", "#!/bin/sh\necho \"$PWD/in.png\"\n");
  open({"pattern:ramp:64x64"});
  press("ctrl+o");
  EXPECT_TRUE(eventually([&] { return max_difference(result(), picture) == 0; }));
}

TEST_F(Viewer, TheSceneMovesPausesAndIsFilteredOnce) {
  open({"scene:320x180", "-f", "exposure:stops=-1"});
  const Frame first = result();
  EXPECT_TRUE(eventually([&] { return max_difference(result(), first) > 0; }));
  press("space");
  Frame paused = result();
  EXPECT_TRUE(eventually([&] { return max_difference(std::exchange(paused, result()), paused) == 0; }));
  click({681, 78});
  const auto linear = [](float v) { return std::pow((v + 0.055F) / 1.055F, 2.4F); };
  EXPECT_NEAR(linear(pixel_at(result(), 300, 20).r), 2 * linear(pixel_at(paused, 300, 20).r), 1e-3);
}

TEST_F(Viewer, AnIdleWindowDoesNothing) {
  open({"in.png", "-f", "gaussian"});
  EXPECT_TRUE(comes_to_rest());
}

TEST_F(Viewer, ScreenshotsInOneSecondAreAllKeptEvenOnQuitting) {
  open({"in.png"});
  xdotool({"key", "F12", "F12", "F12", "ctrl+q"});
  EXPECT_EQ(program->wait().status, 0);
  EXPECT_EQ(folder.names().size(), 4);
}

TEST_F(Viewer, UnattendedItSavesTheWindowOrFails) {
  start({"--frames", "3", "--screenshot", "window.png"});
  EXPECT_EQ(program->wait().status, 0);
  EXPECT_EQ(load_preset(folder / "window.png").stack, builtin_preset("golden-hour").stack);
  write_file(folder / "bad.png", "?");
  for (const Words& words : {Words{"bad.png", "--frames", "1"}, {"in.png", "--screenshot", "no/window.png"}}) {
    start(words);
    const Finished finished = program->wait();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::ContainsRegex("error: cannot (read bad|write no/window).png"));
  }
}

TEST_F(Viewer, OpenGlThatCudaCannotShareIsNamedOnceAndCopiesServe) {
  TT_NEED_CUDA()
  launcher = {"env", "__GLX_VENDOR_LIBRARY_NAME=mesa", "LIBGL_ALWAYS_SOFTWARE=1"};
  sized = false;  // Mesa without LLVM takes seconds to draw a large window.
  open({"in.png", "--size", "320x240", "--mode", "auto", "-f", "gaussian"});
  EXPECT_LE(max_difference(result(), run_on_cpu({"gaussian"}, picture)), one_level);
  EXPECT_THAT(quit().err,
              testing::MatchesRegex("warning: using cuda-copy mode: [^\n]+(llvm|soft)pipe[^\n]+PRIME[^\n]+\n"));
}

TEST_F(Viewer, CudaCopyModeShowsTheSamePicture) {
  TT_NEED_CUDA()
  open({"in.png", "--mode", "cuda-copy", "-f", "gaussian"});
  EXPECT_LE(max_difference(result(), run_on_cpu({"gaussian"}, picture)), one_level);
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Viewer, TheDemosStackGoesWithTheFirstRealSourceUnlessItWasEdited) {
  open({});
  ASSERT_NE(stack(), Stack{});
  drop(folder / "in.png");
  EXPECT_TRUE(eventually([&] { return max_difference(result(), picture) == 0; }));
  EXPECT_EQ(quit().status, 0);

  open({});
  click({681, 78});
  const Stack edited = stack();
  drop(folder / "in.png");
  ASSERT_TRUE(eventually([&] { return result().desc.same_size(picture.desc); }));
  EXPECT_EQ(stack(), edited);
}

}  // namespace
}  // namespace tt::test
