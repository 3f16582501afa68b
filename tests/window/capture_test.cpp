// Capture of the test's own X server.
#include <gmock/gmock.h>

#include <csignal>

#include "core/pixels/format_table.hpp"
#include "library/preset_file.hpp"
#include "tests/support/videos.hpp"
#include "tests/window/viewer.hpp"

// clang-format off
#include <X11/Xlib.h>
// clang-format on

namespace tt::test {
namespace {

using testing::HasSubstr;

class Capture : public Viewer {
 protected:
  void SetUp() override {
    Viewer::SetUp();
    x.reset(XOpenDisplay(display().c_str()));
    ASSERT_TRUE(x);
    orange = show(1051, 20, 101, 51, 0xCC6633);
    XStoreName(x.get(), orange, "Orange");
    sync();
  }

  ::Window show(int left, int top, unsigned width, unsigned height, unsigned long colour) const {
    const ::Window window =
        XCreateSimpleWindow(x.get(), DefaultRootWindow(x.get()), left, top, width, height, 2, 0x0000FF, colour);
    XMapWindow(x.get(), window);
    sync();
    return window;
  }

  void sync() const { XSync(x.get(), 0); }

  Finished apply(const std::string& source, const std::string& wayland = "") const {
    return Process({texeltap_program(), "apply", source, "-o", "out.png"}, folder.path(),
                   {"DISPLAY=" + display(), "WAYLAND_DISPLAY=" + wayland})
        .wait();
  }

  /// Its result is the orange window.
  void write_prying_preset() const {
    write_file(folder / "p.json", R"({"version": 1, "inputs": {"s": "screen:101x51+1053+22"},
                                      "stages": [{"filter": "exposure", "from": "s"}]})");
  }

  static Frame all_orange(int width, int height) {
    return make_frame({width, height, {Sample::u8, 3}}, [](int, int) { return Rgba{0.8F, 0.4F, 0.2F, 1}; });
  }

  std::unique_ptr<::Display, decltype(&XCloseDisplay)> x{nullptr, XCloseDisplay};
  ::Window orange = 0;
};

TEST_F(Capture, ApplyTakesTheScreenAMonitorARegionOrAWindow) {
  for (const std::string& source : Words{"screen:", "screen:0"}) {
    ASSERT_EQ(apply(source).status, 0);
    const Frame expected = all_orange(101, 51);
    EXPECT_EQ(max_difference(part(load_image(folder / "out.png"), 1053, 22, expected.desc), expected), 0);
  }
  for (const std::string& source :
       Words{"screen:101x51+1053+22", fmt::format("window:{:#x}", orange), fmt::format("window:{}", orange)}) {
    ASSERT_EQ(apply(source).status, 0);
    EXPECT_EQ(max_difference(load_image(folder / "out.png"), all_orange(101, 51)), 0) << source;
  }
}

TEST_F(Capture, NamesWhatIsWrong) {
  EXPECT_THAT(apply("screen:7").err, HasSubstr("there is no monitor 7"));
  EXPECT_THAT(apply("screen:9x9+9999+0").err, HasSubstr("does not lie inside the screen"));
  EXPECT_THAT(apply("window:0x7").err, HasSubstr("there is no window 0x7"));
  EXPECT_THAT(apply("screen:", "wayland-0").err, HasSubstr("this is a Wayland session"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST_F(Capture, TheScreenIsLiveAndTheWindowIsMaskedOut) {
  open({"screen:", "-f", "invert"});
  show(1100, 300, 20, 20, 0xFFFFFF);
  EXPECT_TRUE(eventually([&] { return pixel_at(result(), 1110, 310).r == 0; }));
  const Frame masked = make_frame({1001, 701, {Sample::u8, 3}}, [](int, int) { return splat(207 / 255.0F); });
  EXPECT_EQ(max_difference(part(result(), 0, 0, masked.desc), masked), 0);
}

TEST_F(Capture, APickedWindowSurvivesBeingCoveredResizedAndClosed) {
  open({"in.png"});
  for (const Spot spot : {Spot{60, 250}, {60, 276}, {120, 318}}) click(spot);
  const auto comes_to = [&](int width, int height) {
    sync();
    return eventually([&] { return max_difference(result(), all_orange(width, height)) == 0; });
  };
  ASSERT_TRUE(comes_to(101, 51));
  show(1060, 30, 40, 40, 0xFFFFFF);
  XResizeWindow(x.get(), orange, 77, 133);
  EXPECT_TRUE(comes_to(77, 133));
  XDestroyWindow(x.get(), orange);
  for (int i = 0; i < 5; ++i) EXPECT_TRUE(comes_to(77, 133));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Capture, APresetCapturesOnlyWithAFlagOrIfTheUserNamesTheSource) {
  write_prying_preset();
  const auto run = [&](Words words) {
    words.insert(words.begin(), texeltap_program());
    words.insert(words.end(), {"in.png", "--preset", "p.json"});
    return Process(words, folder.path(), {"DISPLAY=" + display(), "WAYLAND_DISPLAY="}).wait();
  };
  for (const Words& words : {Words{"apply", "-o", "out.png"}, {"--screenshot", "out.png"}, {"explain"}}) {
    const Finished refused = run(words);
    EXPECT_EQ(refused.status, 1) << words[0];
    EXPECT_THAT(refused.err, HasSubstr("--allow-capture"));
  }
  EXPECT_EQ(folder.names(), (Words{"in.png", "p.json"}));
  for (const char* consent : {"--allow-capture", "--input=s=screen:101x51+1053+22"}) {
    ASSERT_EQ(run({"apply", "-o", "out.png", consent}).status, 0) << consent;
    EXPECT_EQ(max_difference(load_image(folder / "out.png"), all_orange(101, 51)), 0);
  }
}

TEST_F(Capture, TheWindowAsksBeforeADroppedPresetCaptures) {
  write_prying_preset();
  open({"in.png"});
  const Frame quiet = window();
  const ImageDesc strip{200, 60, {Sample::u8, 3}};
  const auto is_asking = [&] {
    return max_difference(part(window(), 300, 40, strip), part(quiet, 300, 40, strip)) > 0;
  };
  drop(folder / "p.json");
  ASSERT_TRUE(eventually(is_asking));
  EXPECT_TRUE(comes_to_rest());
  EXPECT_TRUE(is_asking());
  click({300, 96});
  EXPECT_TRUE(eventually([&] { return max_difference(result(), all_orange(101, 51)) == 0; }));
}

TEST_F(Capture, ARestoredDocumentAsksAgain) {
  write_prying_preset();
  open({"in.png", "--preset", "p.json", "--allow-capture", "-f", "invert"});
  click({681, 78});  // An edit, so that there is something to restore.
  ASSERT_TRUE(eventually([&] { return recovery_documents() == 1; }));
  program->signal(SIGKILL);
  program->wait();

  open({"in.png"});
  click({300, 96});  // Restore.
  EXPECT_TRUE(comes_to_rest());
  click({385, 96});  // Decline.
  const Preset restored = load_preset(shoot("ctrl+F12"));
  EXPECT_EQ(restored.stack.stages.size(), 2);
  EXPECT_TRUE(restored.inputs.empty());
}

TEST_F(Capture, DecliningTakesTheInputOutOfThePreset) {
  write_prying_preset();
  open({"in.png", "--preset", "p.json"});
  click({385, 96});
  ASSERT_TRUE(eventually([&] { return shows_an_error(); }));  // The stage has nothing to read.
  EXPECT_TRUE(load_preset(shoot("ctrl+F12")).inputs.empty());
}

}  // namespace
}  // namespace tt::test
