// `apply` on many files.
#include <csignal>

#include "core/error.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/profiles.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

class Batch : public Cli {
 protected:
  /// Makes a folder with `count` copies of in.png, named 0.png and so on.
  void fill(const std::string& name, int count) const {
    fs::create_directory(folder / name);
    for (int i = 0; i < count; ++i) fs::create_hard_link(folder / "in.png", folder / name / fmt::format("{}.png", i));
  }
};

TEST_F(Batch, TakesFilesFoldersAndPatternsInOrder) {
  fs::create_directory(folder / "a, b");
  const Words files{"a, b/2.png", "a, b/10.tif", "f007.png", "f010.png"};
  for (unsigned seed = 0; const std::string& file : files) save_image(folder / file, random_frame({5, 5}, ++seed));
  ASSERT_EQ(run({"apply", "a, b", "f%03d.png", "-f", "flip", "-o", "%d.npy"}).status, 0);
  for (int number = 0; const std::string& file : files) {
    EXPECT_EQ(max_difference(load_image(folder / fmt::format("{}.npy", number++)),
                             run_on_cpu({"flip"}, load_image(folder / file))),
              0)
        << file;
  }
  EXPECT_EQ(run({"apply", "a, b", "-o", "same"}).status, 0);
  EXPECT_THAT(folder.names("same"), ElementsAre("10.tif", "2.png"));
  EXPECT_EQ(run({"apply", "a, b", "-o", "new/deep", "--format", "webp"}).status, 0);
  EXPECT_THAT(folder.names("new/deep"), ElementsAre("10.webp", "2.webp"));
}

TEST_F(Batch, GoesOnPastBadFilesAndListsThemAtTheEnd) {
  fill("in", 4);
  write_file(folder / "in/1.png", read_file(folder / "in.png").substr(0, 999));
  save_image(folder / "in/2.png", random_frame({9, 9}));
  const Finished finished =
      run({"apply", "in", "--input", "w=w.npy", "-f", "multiply:with=w", "-o", "out", "--mode", "cpu"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err,
              testing::MatchesRegex("error: 2 of 4 files failed:\n.*in/1.png: damaged PNG.*\n.*in/2.png: .*9x9.*\n"));
  EXPECT_THAT(folder.names("out"), ElementsAre("0.png", "3.png"));
}

TEST_F(Batch, RefusesAClashBeforeItStarts) {
  fill("a", 2);
  fill("b", 1);
  fs::create_directory_symlink("a", folder / "link");
  EXPECT_THAT(run({"apply", "w.npy", "a", "-o", "link"}).err, HasSubstr("link/0.png is a source"));
  EXPECT_THAT(run({"apply", "w.npy", "a", "b", "-o", "out"}).err, HasSubstr("of a/0.png and b/0.png"));
  EXPECT_THAT(folder.names("a"), ElementsAre("0.png", "1.png"));
  EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST_F(Batch, KeepsEachFilesProfile) {
  const std::string profile = adobe_rgb_profile();
  save_image(folder / "wide.jpg", tagged(picture, colour_of_profile(profile)));
  ASSERT_EQ(run({"apply", "wide.jpg", "in.png", "-f", "gaussian", "-o", "out"}).status, 0);
  EXPECT_EQ(profile_of(load_image(folder / "out/wide.jpg")), profile);
  EXPECT_EQ(profile_of(load_image(folder / "out/in.png")), "");
}

TEST_F(Batch, ShowsTheTimeLeftOnlyOnATerminal) {
  fill("in", 3);
  EXPECT_EQ(run({"apply", "in", "-o", "out", "--mode", "cpu"}).err, "");
  const Finished shown = Process({"script", "-qec", "\"$PROGRAM\" apply in -o again", "/dev/null"}, folder.path(),
                                 {"SHELL=/bin/sh", "PROGRAM=" + texeltap_program()})
                             .wait();
  EXPECT_THAT(shown.out, ContainsRegex("\r1 of 3 files, [0-9.]+ a second, [0-9]+:[0-9][0-9] left"));
}

TEST_F(Batch, CtrlCLeavesOnlyWholeFiles) {
  fill("in", 2000);
  fs::create_directory(folder / "out");
  Process program({"env", "--default-signal", texeltap_program(), "apply", "in", "-o", "out"}, folder.path());
  ASSERT_TRUE(eventually([&] { return folder.names("out").size() > 3; }));
  program.signal(SIGINT);
  const Finished finished = program.wait();
  EXPECT_EQ(finished.status, -SIGINT);
  const Words written = folder.names("out");
  EXPECT_THAT(finished.err, HasSubstr(fmt::format("stopped after {} of 2000 files", written.size())));
  for (const std::string& name : written) EXPECT_EQ(max_difference(load_image(folder / "out" / name), picture), 0);
}

TEST_F(Batch, MemoryDoesNotGrowWithTheNumberOfFiles) {
  const auto peak = [&](int count) {
    fill(std::to_string(count), count);
    const Finished finished =
        run({"apply", std::to_string(count), "-o", "out", "--overwrite", "--format", "jpg", "--mode", "cpu"});
    EXPECT_EQ(finished.status, 0);
    return finished.peak_kibibytes << 10;
  };
  EXPECT_LT(peak(500) - peak(50), 100 * picture.desc.byte_size());
}

}  // namespace
}  // namespace tt::test
