// Video and flow in the window.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "media/sources/source.hpp"
#include "tests/support/videos.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

class Playing : public Viewer {
 protected:
  Playing() { ffmpeg(folder, counting + uneven + " -g 12 a.mp4"); }

  /// Leaves it paused on its first frame.
  void open_paused(const Words& words) {
    open(words);
    result();
    press("space");
    press("Home");
    result();
  }

  int after(const std::string& key) {
    press(key);
    return number_of(result());
  }

  std::string recording() const {
    for (const std::string& name : folder.names()) {
      if (name.starts_with("texeltap") && name.ends_with(".mp4")) return (folder / name).string();
    }
    throw Error("there is no recording");
  }

  bool comes_to(int number) {
    return eventually([&] { return number_of(result()) == number; });
  }
};

TEST_F(Playing, StepsExactlyAndFiltersStayLiveWhilePaused) {
  open_paused({"a.mp4", "-f", "invert"});
  EXPECT_EQ(number_of(result()), 51);
  for (int n = 1; n < 15; ++n) EXPECT_EQ(after("period"), 51 - n);
  for (int n = 13; n > 9; --n) EXPECT_EQ(after("comma"), 51 - n);
  click({681, 78});
  EXPECT_EQ(number_of(result()), 10);
}

TEST_F(Playing, SeeksByTimeNotByFrameCount) {
  open_paused({"a.mp4"});
  click({369, 655});
  EXPECT_THAT(number_of(result()), testing::AllOf(testing::Gt(30), testing::Lt(38)));  // Half the time, not 25.
}

TEST_F(Playing, StopsAtTheEndUnlessItLoops) {
  open_paused({"a.mp4"});
  press("l");
  press("space");
  ASSERT_TRUE(comes_to(49));
  // The last frame has a duration too. Only a window that has gone idle is past it.
  EXPECT_TRUE(eventually([&] {
    const long before = program->cpu_ticks();
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return program->cpu_ticks() == before;
  }));
  EXPECT_EQ(after("l"), 49);
  press("Home");
  press("space");
  ASSERT_TRUE(eventually([&] { return number_of(result()) > 30; }));
  EXPECT_TRUE(eventually([&] { return number_of(result()) < 30; }));
}

TEST_F(Playing, ATemporalStageAdvancesByFrameAndResetsOnASeek) {
  open_paused({"a.mp4", "-f", "frame-difference:gain=10"});
  EXPECT_NEAR(after("period"), 10, 2);
  press("1");
  EXPECT_NEAR(number_of(result()), 10, 2);
  EXPECT_NEAR(after("period"), 10, 2);
  EXPECT_EQ(after("comma"), 0);
}

TEST_F(Playing, APictureDoesNotRememberTheVideoBeforeIt) {
  save("white.png", make_frame({64, 48, {Sample::u8, 3}}, [](int, int) { return splat(1); }));
  open_paused({"a.mp4", "white.png", "-f", "frame-difference:gain=10"});
  EXPECT_NEAR(after("period"), 10, 2);
  EXPECT_EQ(after("Right"), 0);
}

TEST_F(Playing, RecordsEveryFrameWithItsTimeEvenOnQuitting) {
  open_paused({"a.mp4", "-f", "invert"});
  for (const char* key : {"l", "r", "space"}) press(key);
  ASSERT_TRUE(comes_to(2));
  EXPECT_EQ(quit().status, 0);
  const auto stream = SourceSpec::parse(recording()).open();
  for (int n = 0; n < 50; ++n) {
    const TimedFrame timed = stream->next().value_or(TimedFrame{picture});
    ASSERT_EQ(number_of(timed.frame), 51 - n);
    EXPECT_NEAR(timed.time, (n * n + 10 * n) / 1000.0, 1e-3);
  }
  EXPECT_FALSE(stream->next());
}

TEST_F(Playing, ARecordingOutlivesASignal) {
  open({"in.png", "--input", "s=scene:64x36", "-f", "exposure:from=s"});
  press("r");
  const Frame first = result();
  EXPECT_TRUE(eventually([&] { return max_difference(result(), first) > 0; }));
  program->signal(SIGTERM);
  EXPECT_EQ(program->wait().status, 0);
  EXPECT_GT(SourceSpec::parse(recording()).open()->motion.duration, 0);
}

TEST_F(Playing, UnattendedItCountsFrames) {
  start({"a.mp4", "--frames", "21", "--screenshot", "window.png"});
  ASSERT_EQ(program->wait().status, 0);
  EXPECT_EQ(number_of(part(load_image(folder / "window.png"), 400, 300, picture.desc.with_size(10, 10))), 20);
}

TEST_F(Playing, WidePixelsAreShownWide) {
  ffmpeg(folder, "-f lavfi -i color=white:s=64x48:d=1,setsar=2 wide.mp4");
  open_paused({"wide.mp4"});
  press("1");
  const Frame row = middle_of_view({130, 1, {Sample::u8, 1}});
  EXPECT_EQ(max_difference(row, make_frame(row.desc, [](int x, int) { return splat(x % 129 == 0 ? 18 / 255.0F : 1); })),
            0);
}

TEST_F(Playing, FlowIsShownInTheColoursOfFlowColors) {
  const Frame field = make_frame({61, 41, {Sample::f32, 2}}, [](int x, int y) {
    return Rgba{static_cast<float>(x - 30), static_cast<float>(y - 20)} * 0.37F;
  });
  save("a.flo", field);
  open({"a.flo"});
  press("1");
  const Frame expected = run_on_cpu({"flow-colors"}, field);
  EXPECT_LE(max_difference(middle_of_view(expected.desc), expected), one_level);
}

}  // namespace
}  // namespace tt::test
