// `apply` on video and live sources.
#include <csignal>

#include "core/pixels/format_table.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/videos.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Clips : public Cli {
 protected:
  std::string probe(const std::string& file, const std::string& entries, const char* stream = "v") const {
    return output_of(folder, fmt::format("ffprobe -v error -select_streams {} -show_entries {} -of csv=p=0 {}", stream,
                                         entries, file));
  }

  /// A video's frames, as FFmpeg decodes them.
  std::vector<int> numbers_in(const std::string& file) const {
    const std::string pixels = output_of(
        folder, "ffmpeg -v error -i " + file + " -vf format=gray,crop=1:1 -fps_mode passthrough -f rawvideo -");
    std::vector<int> numbers(pixels.size());
    std::ranges::transform(pixels, numbers.begin(), [](unsigned char level) { return (level + 2) / 5; });
    return numbers;
  }

  static std::vector<int> series(int count, const std::function<int(int)>& at) {
    std::vector<int> numbers(count);
    for (int n = 0; n < count; ++n) numbers[n] = at(n);
    return numbers;
  }

  void apply(Words words) const {
    words.insert(words.begin(), "apply");
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
  }
};

TEST_F(Clips, KeepEveryFrameTheTimingAndTheAudio) {
  ffmpeg(folder, "-f lavfi -i sine=d=3.5 " + counting + ",setsar=4/3" + uneven + " in.mp4");
  const auto audio = [&](const std::string& file) {
    return output_of(folder, "ffmpeg -v error -i " + file + " -map a -c copy -f md5 -");
  };
  for (const char* out : {"out.mp4", "out.mov", "out.mkv"}) {
    SCOPED_TRACE(out);
    apply({"in.mp4", "-f", "invert", "-o", out});
    EXPECT_EQ(numbers_in(out), series(50, [](int n) { return 51 - n; }));
    EXPECT_EQ(audio(out), audio("in.mp4"));
    EXPECT_THAT(probe(out, "stream=sample_aspect_ratio"), testing::StartsWith("4:3"));
  }
  EXPECT_EQ(probe("out.mp4", "frame=pts_time"), probe("in.mp4", "frame=pts_time"));
  EXPECT_EQ(probe("out.mp4", "packet=pts_time", "a"), probe("in.mp4", "packet=pts_time", "a"));
  apply({"in.mp4", "-o", "out.webm"});
  EXPECT_THAT(probe("out.webm", "stream=codec_name", "a"), HasSubstr("opus"));
  EXPECT_EQ(numbers_in("out.webm").size(), 50);
}

TEST_F(Clips, AudioThatOnlyMp4HoldsIsEncodedAgainForAMov) {
  ffmpeg(folder, "-f lavfi -i sine=d=2 " + counting + " -c:a flac in.mkv");
  apply({"in.mkv", "-o", "out.mov"});
  EXPECT_THAT(probe("out.mov", "stream=codec_name", "a"), HasSubstr("aac"));
  EXPECT_EQ(numbers_in("out.mov").size(), 50);
}

TEST_F(Clips, TimeGoesOnAcrossJoints) {
  const std::string part = "-f lavfi -i sine=d=0.8 " + counting + " -t 0.8 -c:v libx264 -c:a aac ";
  ffmpeg(folder, part + "a.ts");
  ffmpeg(folder, part + "-output_ts_offset 3600 b.ts");
  write_file(folder / "all.ts", read_file(folder / "a.ts") + read_file(folder / "a.ts") + read_file(folder / "b.ts"));
  apply({"all.ts", "-o", "out.mp4"});
  EXPECT_EQ(numbers_in("out.mp4"), series(60, [](int n) { return n % 20; }));
  for (const char* stream : {"v", "a"}) EXPECT_NEAR(std::stod(probe("out.mp4", "stream=duration", stream)), 2.45, 0.1);
}

TEST_F(Clips, KeepALongLastFrameAndAudioThatStartsFirst) {
  ffmpeg(folder, counting + " -frames 5 -final_delay 300 a.gif");
  apply({"a.gif", "-o", "a.mp4"});
  EXPECT_EQ(probe("a.mp4", "stream=duration"), "3.160000\n");
  apply({"a.mp4", "-o", "again.mp4"});
  ffmpeg(folder, "-f lavfi -i sine=d=2 -itsoffset 0.4 " + counting + " -c:a ac3 -fps_mode passthrough late.mkv");
  apply({"late.mkv", "-o", "late.mp4"});
  EXPECT_NEAR(std::stod(probe("late.mp4", "stream=start_time")), 0.4, 0.02);
  EXPECT_NEAR(std::stod(probe("late.mp4", "stream=duration", "a")), 2, 0.05);
}

TEST_F(Clips, KeepColoursAtOddSizesAndTenBits) {
  const Frame orange = make_frame({33, 17, {Sample::u16, 3}}, [](int, int) { return Rgba{0.8F, 0.4F, 0.2F, 1}; });
  for (const char* name : {"f1.png", "f2.png"}) save_image(folder / name, orange);
  for (const auto& [depth, format] : {std::pair{"u8", "yuv444p,"}, {"u16", "yuv444p10le,"}}) {
    apply({"f%d.png", "--rate", "10", "--depth", depth, "-o", "out.mp4"});
    EXPECT_EQ(probe("out.mp4", "stream=pix_fmt,duration"), std::string(format) + "0.200000\n");
    ffmpeg(folder, "-i out.mp4 -frames 1 out.png");
    EXPECT_LE(max_difference(load_image(folder / "out.png"), orange), 3 * one_level);
  }
}

TEST_F(Clips, BecomeOnePictureOrOneForEachFrame) {
  ffmpeg(folder, counting + " a.mp4");
  EXPECT_EQ(number_of(applied({"a.mp4", "-f", "invert"}, "first.png")), 51);
  apply({"a.mp4", "--frames", "3", "-f", "frame-difference:gain=10", "-o", "d%d.npy"});
  EXPECT_EQ(number_of(load_image(folder / "d0.npy")), 0);
  EXPECT_NEAR(number_of(load_image(folder / "d2.npy")), 10, 2);
  apply({"d%d.npy", "-f", "flow", "-o", "flow", "--format", "flo"});
  EXPECT_THAT(folder.names("flow"), ElementsAre("frame-0000.flo", "frame-0001.flo", "frame-0002.flo"));
  apply({"a.mp4", "in.png", "-o", "both"});
  EXPECT_THAT(folder.names("both"), ElementsAre("a.mp4", "in.png"));
}

TEST_F(Clips, AnInputMovesInStep) {
  ffmpeg(folder, counting + " a.mp4");
  ffmpeg(folder, counting + ",reverse b.mkv");
  apply({"a.mp4", "--input", "b=b.mkv", "-f", "blend:with=b,mode=lighten,amount=1", "-o", "out.mp4"});
  EXPECT_EQ(numbers_in("out.mp4"), series(50, [](int n) { return std::max(n, 49 - n); }));
  apply({"pattern:ramp:64x48", "--input", "a=a.mp4", "-f", "blend:with=a,amount=1", "-o", "still.mp4"});
  EXPECT_EQ(numbers_in("still.mp4"), series(50, [](int n) { return n; }));
}

TEST_F(Clips, TheSceneCanBeAnInput) {
  apply({"scene:64x36", "--frames", "3", "-o", "a%d.npy"});
  apply({"in.png", "--input", "s=scene:64x36", "-f", "exposure:from=s", "--depth", "f16", "--frames", "3", "-o",
         "b%d.npy"});
  EXPECT_EQ(max_difference(load_image(folder / "b2.npy"), load_image(folder / "a2.npy")), 0);
}

TEST_F(Clips, ACutVideoGivesWhatIsThereAndFails) {
  ffmpeg(folder, counting + ",noise=alls=20:allf=t a.mkv");
  std::filesystem::resize_file(folder / "a.mkv", std::filesystem::file_size(folder / "a.mkv") / 2);
  const Finished finished = run({"apply", "a.mkv", "-o", "out.mp4"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("a.mkv is damaged at about"));
  EXPECT_EQ(numbers_in("out.mp4").size(), numbers_in("a.mkv").size());
}

TEST_F(Clips, StoppingEarlyLeavesAPlayableFile) {
  std::filesystem::create_directory(folder / "out");
  Process program(
      {"env", "--default-signal", texeltap_program(), "apply", "scene:160x90", "--frames", "999999", "-o", "out/a.mp4"},
      folder.path());
  ASSERT_TRUE(eventually([&] {
    return !folder.names("out").empty() && std::filesystem::file_size(folder / "out" / folder.names("out")[0]) > 0;
  }));
  program.signal(SIGINT);
  const Finished finished = program.wait();
  EXPECT_EQ(finished.status, -SIGINT);
  EXPECT_THAT(folder.names("out"), ElementsAre("a.mp4"));
  EXPECT_THAT(finished.err, HasSubstr(fmt::format("holds the first {} frames", numbers_in("out/a.mp4").size())));
}

TEST_F(Clips, WrongRequestsAreRefusedAndChangeNoFile) {
  ffmpeg(folder, counting + " a.mp4");
  ffmpeg(folder, counting + " -frames 2 f%d.png");
  write_file(folder / "old.mp4", "old");
  const Words before = folder.names();
  for (const auto& [words, message] : std::vector<std::pair<Words, const char*>>{
           {{"apply", "a.mp4", "-o", "./a.mp4"}, "would be overwritten"},
           {{"apply", "f%d.png", "-f", "flow", "-o", "f%d.png"}, "f1.png is a source"},
           {{"apply", "in.png", "-o", "old.mp4"}, "is a single picture"},
           {{"apply", "screen:", "-o", "old.mp4"}, "never ends"},
           {{"apply", "screen:", "-o", "b.png"}, "DISPLAY is not set"},
           {{"apply", "screen:9x9", "-o", "b.png"}, "WxH+X+Y"},
           {{"apply", "a.mp4", "--index", "2", "-o", "old.mp4"}, "--index does not apply"},
           {{"apply", "a.mp4", "--depth", "f32", "-o", "old.mp4"}, "cannot hold f32"},
           {{"apply", "a.mp4", "-f", "crop:x=99", "-o", "old.mp4"}, "inside the image"},
           {{"apply", "a.mp4", "-o", "no/b.mp4"}, "cannot write no/b.mp4"}}) {
    const Finished finished = run(words);
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_EQ(folder.names(), before);
  EXPECT_EQ(read_file(folder / "old.mp4"), "old");
}

TEST_F(Clips, APictureDoesNotPayForFfmpeg) {
  ffmpeg(folder, counting + " a.mp4");
  EXPECT_THAT(run({"info", "a.mp4"}, {"LD_DEBUG=files"}).err, HasSubstr("libavcodec"));
  EXPECT_THAT(run({"info", "in.png"}, {"LD_DEBUG=files"}).err, testing::Not(HasSubstr("libavcodec")));
}

}  // namespace
}  // namespace tt::test
