// Which files the commands may replace, and which never.
#include <chrono>
#include <csignal>

#include "app/cli/interrupt.hpp"
#include "engine/graph/preset.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/kernel_folder.hpp"
#include "tests/support/videos.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Overwriting : public Cli {
 protected:
  Overwriting() {
    for (const char* name : {"a", "b"}) fs::create_directory(folder / name);
    for (const char* name : {"a/0.png", "a/1.png", "a/2.png"}) save_image(folder / name, small);
  }

  Finished run_line(const std::string& line) const { return run(split(line + " --mode cpu", " ")); }

  /// `line` ends in the flag that names the output. It is given `file` itself, a symbolic link and a hard link.
  void expect_protects(const std::string& file, const std::string& line, const std::string& extension,
                       const std::string& role) const {
    const std::string before = read_file(folder / file);
    fs::create_symlink(file, folder / ("soft" + extension));
    fs::create_hard_link(folder / file, folder / ("hard" + extension));
    for (const std::string& name : {file, "soft" + extension, "hard" + extension}) {
      if (!name.ends_with(extension)) continue;
      const Finished finished = run_line(fmt::format("{} {}", line, name));
      EXPECT_EQ(finished.status, 2) << line << ' ' << name;
      EXPECT_THAT(finished.err, HasSubstr(fmt::format("{} is {}", name, role)));
      EXPECT_TRUE(read_file(folder / name) == before) << line << ' ' << name;
    }
    for (const char* link : {"soft", "hard"}) fs::remove(folder / (link + extension));
    write_file(folder / file, before);
  }

  void make_cut_video(const std::string& name) const {
    ffmpeg(folder, counting + ",noise=alls=20:allf=t " + name);
    fs::resize_file(folder / name, fs::file_size(folder / name) / 2);
  }

  const Frame small = random_frame({8, 8, {Sample::u8, 3}});
};

TEST_F(Overwriting, NoCommandOverwritesWhatItReads) {
  const KernelFolder cache;
  const std::string preset = to_json(Preset{parse_stack({"gaussian"})}, folder.path());
  write_file(folder / "p.json", preset);
  save_image(folder / "shot.png", small, {.preset = preset});
  write_file(folder / "t.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
  write_file(folder / "part.h", "#define GAIN 1\n");
  write_file(folder / "k.cu", "#include \"part.h\"\nstruct F { TT_HD Rgba operator()(Rgba c) const { return c; } };");

  const std::string sweep = "sweep a/0.png -f gaussian --vary gaussian.sigma=1:2:2 --reference a/1.png";
  for (const auto& [command, flag] : {std::pair<std::string, std::string>{"a/0.png", "--screenshot"},
                                      {"apply a/0.png", "--overwrite -o"},
                                      {sweep, "--best"}}) {
    const auto with = [&, command = command, flag = flag](const char* stack) {
      return fmt::format("{} {} {}", command, stack, flag);
    };
    expect_protects("a/0.png", with(""), ".png", "a source");
    expect_protects("a/2.png", with("--input w=a/%d.png -f blend:with=w"), ".png", "the input 'w'");
    expect_protects("shot.png", with("--preset shot.png"), ".png", "the preset");
    expect_protects("t.cube", with("-f lut:file=t.cube"), ".png", "a file that the stage 'lut' reads");
    expect_protects("k.cu", with("-f k.cu"), ".png", "a kernel file");
    expect_protects("part.h", with("-f k.cu"), ".png", "included by");
  }
  expect_protects("p.json", sweep + " --preset p.json -o", ".json", "the preset");
  expect_protects("a/1.png", sweep + " --best", ".png", "the reference");
}

TEST_F(Overwriting, NoFrameOverwritesAnInputThroughALink) {
  fs::create_symlink("../a/0.png", folder / "b/f2.png");
  const Finished finished = run_line("apply a/%d.png --frames 3 -f invert -o b/f%d.png");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("b/f2.png is a source"));
  EXPECT_EQ(max_difference(load_image(folder / "a/0.png"), small), 0);
}

TEST_F(Overwriting, FilesThatWereNotNamedAreRefusedBeforeTheStart) {
  for (const auto& [line, file] : {std::pair{"apply a -o b", "1.png"},
                                   {"apply a/1.png -o b", "1.png"},
                                   {"apply a -o b/x%d.png", "x2.png"},
                                   {"apply a/1.png -o b/x%d.png", "x0.png"},
                                   {"apply a/%d.png --frames 3 -o b/7%02d1.png", "7021.png"},
                                   {"apply a/%d.png --frames 3 -o b", "frame-0001.png"},
                                   {"apply a/%d.png --format mp4 -o b", "frame.mp4"}}) {
    SCOPED_TRACE(line);
    write_file(folder / "b" / file, "mine");
    const Finished finished = run_line(line);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(fmt::format("b/{} already exists; give --overwrite", file)));
    EXPECT_THAT(folder.names("b"), ElementsAre(file));
    EXPECT_EQ(run_line(fmt::format("{} --skip-existing", line)).status, 0);
    EXPECT_TRUE(read_file(folder / "b" / file) == "mine");
    EXPECT_EQ(run_line(fmt::format("{} --overwrite", line)).status, 0);
    EXPECT_TRUE(read_file(folder / "b" / file) != "mine");
    for (const std::string& name : folder.names("b")) fs::remove(folder / "b" / name);
  }
  EXPECT_EQ(run_line("apply a -o b --overwrite --skip-existing").status, 2);
}

TEST_F(Overwriting, OneNamedFileIsReplacedAndFramesBeyondTheLastAreLeft) {
  write_file(folder / "b/3.png", "mine");
  EXPECT_EQ(run_line("apply a/%d.png --frames 3 -o b/%d.png").status, 0);
  EXPECT_EQ(read_file(folder / "b/3.png"), "mine");
  EXPECT_EQ(run_line("apply a/0.png -o b/3.png").status, 0);
  EXPECT_EQ(max_difference(load_image(folder / "b/3.png"), small), 0);
}

TEST_F(Overwriting, AResumedBatchEqualsOneThatRanThrough) {
  for (unsigned i = 0; i < 3; ++i) save_image(folder / fmt::format("a/{}.png", i), random_frame(small.desc, i + 1));
  for (const char* stage : {"invert", "temporal-average"}) {
    const std::string line = fmt::format("apply a/%d.png -f {0} -o b/{0}%d.png", stage);
    ASSERT_EQ(run_line(line).status, 0);
    const Path last = folder / fmt::format("b/{}2.png", stage);
    const Frame expected = load_image(last);
    fs::remove(last);
    const Finished finished = run_line(line + " --skip-existing");
    ASSERT_EQ(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr("skipped 2 of 3"));
    EXPECT_EQ(max_difference(load_image(last), expected), 0);
  }
}

TEST_F(Overwriting, ThousandsOfExistingOutputsAreCounted) {
  ffmpeg(folder, counting + " -frames 1 clip.mp4");
  for (int i = 0; i < 1000; ++i) fs::create_hard_link(folder / "clip.mp4", folder / fmt::format("a/clip{}.mp4", i));
  for (int i = 3; i < 20'000; ++i) fs::create_hard_link(folder / "a/0.png", folder / fmt::format("a/{}.png", i));
  for (int i = 0; i < 20'000; ++i)
    fs::create_hard_link(folder / "in.png", folder / fmt::format("b/clip{}-{:04}.png", i % 1000, i / 1000));
  const Finished finished = run_line("apply a --format png -o b");
  EXPECT_THAT(finished.err, HasSubstr("and 19999 more of the output files already exist"));
}

TEST_F(Overwriting, ADamagedSourceLeavesAFinishedVideo) {
  make_cut_video("cut.mkv");
  write_file(folder / "b/done.mp4", "finished");
  for (const char* partial : {"b/done.partial.mp4", "b/done.partial-2.mp4"}) {
    const Finished finished = run_line("apply cut.mkv -o b/done.mp4");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(fmt::format("{} holds the", partial)));
    EXPECT_THAT(run({"info", partial}).out, HasSubstr("h264 video"));
  }
  EXPECT_TRUE(read_file(folder / "b/done.mp4") == "finished");
  EXPECT_EQ(folder.names("b").size(), 3);
}

TEST_F(Overwriting, AStackThatFailsMidwayLeavesAFinishedVideo) {
  save_image(folder / "a/2.png", random_frame({2, 2}));
  write_file(folder / "b/done.mp4", "finished");
  EXPECT_EQ(run_line("apply a/%d.png --input w=a/0.png -f multiply:with=w -o b/done.mp4").status, 1);
  EXPECT_THAT(folder.names("b"), ElementsAre("done.mp4", "done.partial.mp4"));
  EXPECT_TRUE(read_file(folder / "b/done.mp4") == "finished");
}

TEST_F(Overwriting, CtrlCLeavesAFinishedVideo) {
  write_file(folder / "b/done.mp4", "finished");
  Process program({"env", "--default-signal", texeltap_program(), "apply", "scene:160x90", "--frames", "999999", "-o",
                   "b/done.mp4"},
                  folder.path());
  ASSERT_TRUE(eventually([&] {
    const Words names = folder.names("b");
    return names.size() == 2 && fs::file_size(folder / "b" / names[0]) > 0;
  }));
  program.signal(SIGINT);
  EXPECT_THAT(program.wait().err, HasSubstr("b/done.partial.mp4 holds the first"));
  EXPECT_THAT(folder.names("b"), ElementsAre("done.mp4", "done.partial.mp4"));
  EXPECT_TRUE(read_file(folder / "b/done.mp4") == "finished");
}

TEST_F(Overwriting, AResumedBatchDoesNotSkipAnUnfinishedVideo) {
  make_cut_video("clip.mkv");
  EXPECT_EQ(run_line("apply clip.mkv -o b").status, 1);
  EXPECT_THAT(folder.names("b"), ElementsAre("clip.partial.mkv"));
  ffmpeg(folder, counting + " clip.mkv");
  EXPECT_EQ(run_line("apply clip.mkv -o b --skip-existing").status, 0);
  EXPECT_THAT(folder.names("b"), ElementsAre("clip.mkv", "clip.partial.mkv"));
}

TEST_F(Overwriting, NeverAFileThatAPlaylistNames) {
  ffmpeg(folder, counting + " a/part.mp4");
  write_file(folder / "joined.ts", "ffconcat version 1.0\r\nfile 'a/part.mp4'\r\n");
  write_file(folder / "a/inner.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\npart.mp4\n#EXT-X-ENDLIST\n");
  write_file(folder / "outer.m3u8", "#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\na/inner.m3u8\n");
  for (const std::string playlist : {"joined.ts", "outer.m3u8"})
    expect_protects("a/part.mp4", "apply " + playlist + " -o", ".mp4", "in the playlist " + playlist);
}

TEST(InterruptDeathTest, ASignalThatReachesAnOlderThreadWaitsForTheFileToo) {
  const auto write_with_a_signal = [] {
    std::thread older(pause);
    Interrupt interrupt([] {});
    interrupt.shielded([&] {
      pthread_kill(older.native_handle(), SIGINT);
      while (!Termination::requested()) std::this_thread::yield();
      fmt::print(stderr, "the file is whole");
    });
    std::this_thread::sleep_for(std::chrono::minutes(1));
  };
  EXPECT_EXIT((std::signal(SIGINT, SIG_DFL), write_with_a_signal()), testing::KilledBySignal(SIGINT),
              "the file is whole");
}

}  // namespace
}  // namespace tt::test
