// A machine that does not help: each case gives a clear message or none, and loses nothing.
#include <GLFW/glfw3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "app/cli/commands/view.hpp"
#include "app/desktop/window.hpp"
#include "interop/gl.hpp"
#include "library/preset_file.hpp"
#include "media/sources/source.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/variable.hpp"
#include "tests/support/videos.hpp"
#include "tests/window/desktop.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

using std::filesystem::perms;

/// A write then fails midway, as on a full disk, which a test could not make without privileges.
Words with_room_for(int bytes) { return {"prlimit", fmt::format("--fsize={}", bytes)}; }

Words bound_by_permissions() {
  return geteuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"} : Words{};
}

void make_read_only_folder(const Path& path) {
  std::filesystem::create_directory(path);
  std::filesystem::permissions(path, perms::owner_read | perms::owner_exec);
}

class StressCli : public Cli {
 protected:
  StressCli() { save_image(folder / "frame0.png", picture); }

  Finished run_by(Words launcher, const Words& words) const {
    launcher.push_back(texeltap_program());
    launcher.insert(launcher.end(), words.begin(), words.end());
    launcher.insert(launcher.end(), {"--mode", "cpu"});
    return Process(launcher, folder.path()).wait();
  }
};

TEST_F(StressCli, AFullDiskLeavesTheOldFileInEveryFormat) {
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.exr", "a.webp", "a.npy", "a.mp4", "a.mkv"}) {
    write_file(folder / name, "old");
    const Words before = folder.names();
    const Finished finished = run_by(with_room_for(9999), {"apply", "frame%d.png", "-o", name});
    EXPECT_EQ(finished.status, 1) << name;
    EXPECT_THAT(finished.err, testing::ContainsRegex(fmt::format("cannot write {}.*File too large", name)));
    EXPECT_EQ(read_file(folder / name), "old");
    EXPECT_EQ(folder.names(), before);
  }
}

TEST_F(StressCli, WhatCannotBePrintedIsAFailure) {
  const Finished finished = run_by({"sh", "-c", R"("$@" >/dev/full)", "sh"}, {"info", "in.png", "--json"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("standard output: No space left"));
}

TEST_F(StressCli, AReadOnlyFolderIsNamed) {
  make_read_only_folder(folder / "closed");
  for (const char* out : {"closed/a.png", "closed/a.mp4", "closed/", "closed/inner/"}) {
    const Finished finished = run_by(bound_by_permissions(), {"apply", "frame%d.png", "-o", out});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::ContainsRegex("cannot .* closed/.*: Permission denied"));
  }
}

class Stress : public Viewer {
 protected:
  /// Goes on to a picture whose result takes a while, asks for a screenshot of that, and quits at once.
  void quit_while_saving() {
    open({"in.png", "pattern:noise:3000x2000", "--mode", "cpu", "-f", "median:radius=4"});
    xdotool({"key", "Right", "F12", "ctrl+q"});
  }
};

TEST_F(Stress, QuittingWaitsForAResultThatIsToBeSaved) {
  quit_while_saving();
  EXPECT_EQ(program->wait().status, 0);
  EXPECT_EQ(size_of(load_image(folder / folder.names().at(1)).desc), (Size{3000, 2000}));
}

TEST_F(Stress, AFullDiskCallsTheQuittingOff) {
  launcher = with_room_for(4'000'000);
  quit_while_saving();
  ASSERT_TRUE(eventually([&] { return shows_an_error(); }));
  EXPECT_EQ(stack(), parse_stack({"median:radius=4"}));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Stress, ARecordingThatFillsTheDiskIsKeptAndPlays) {
  ffmpeg(folder, "-f lavfi -i color=gray:s=320x240:r=10:d=2,noise=alls=100:allf=t -crf 10 noise.mp4");
  launcher = with_room_for(2'000'000);
  open({"noise.mp4"});
  press("r");
  const auto recorded = [&] { return folder.names().back(); };
  ASSERT_TRUE(eventually([&] { return recorded().starts_with("texeltap-"); }));
  xdotool({"sleep", "13"});  // Other notices go after 12 s.
  EXPECT_EQ(size_of(SourceSpec::parse((folder / recorded()).string()).load().frame.desc), (Size{320, 240}));
  EXPECT_TRUE(shows_an_error());
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Stress, QuittingDoesNotWaitForALoadThatNeverEnds) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  open({"in.png", "pipe"});
  press("Right");
  EXPECT_EQ(quit().status, 0);
}

TEST_F(Stress, AReadOnlyFolderRefusesASaveAndAnotherTakesIt) {
  make_read_only_folder(folder / "closed");
  launcher = bound_by_permissions();
  open({"in.png", "-f", "invert"});
  answer_prompt("ctrl+s", "closed/out.npy");
  EXPECT_TRUE(eventually([&] { return shows_an_error(); }));
  answer_prompt("ctrl+s", "out.npy");
  EXPECT_EQ(quit().status, 0);
  EXPECT_EQ(folder.names("closed"), Words{});
  EXPECT_EQ(max_difference(load_image(folder / "out.npy"), run_on_cpu({"invert"}, picture)), 0);
}

TEST_F(Stress, SettingsThatCannotBeKeptAreReportedAndStopNothing) {
  make_read_only_folder(tools / "texeltap");
  launcher = bound_by_permissions();
  open({"in.png"});
  press("i");
  EXPECT_TRUE(eventually([&] { return shows_an_error(); }));
  EXPECT_EQ(max_difference(result(), picture), 0);
  const Finished finished = quit();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, testing::HasSubstr("settings.json: Permission denied"));
}

TEST_F(Stress, ADeletedPictureStaysUntilItIsBack) {
  open({"in.png", "-f", "exposure"});
  const auto top_of_window = [&] { return part(window(), 300, 30, picture.desc.with_size(200, 40)); };
  const Frame quiet = top_of_window();
  std::filesystem::remove(folder / "in.png");
  EXPECT_TRUE(eventually([&] { return max_difference(top_of_window(), quiet) > 0; })) << "there is no notice";
  EXPECT_EQ(max_difference(result(), picture), 0);
  const Frame other = random_frame(picture.desc, 5);
  save("in.png", other);
  EXPECT_TRUE(eventually([&] { return max_difference(result(), other) == 0; }));
}

TEST_F(Stress, AMinimisedWindowRestsAndThenPlaysOn) {
  open({"scene:320x180", "-f", "gaussian"});
  const auto restore = minimise_focused_window(display());
  EXPECT_TRUE(comes_to_rest());
  restore();
  focus();
  const Frame first = result();
  EXPECT_TRUE(eventually([&] { return max_difference(result(), first) > 0; }));
  EXPECT_EQ(quit().status, 0);
}

// No call resets a driver, so this window runs in the test, which answers for OpenGL as after a reset.
TEST_F(Stress, ALostContextEndsTheWindowAndTheNextOffersItsWork) {
  const ScopedVariable on_display("DISPLAY", display());
  const ScopedVariable state("XDG_STATE_HOME", tools.path());
  const ScopedVariable runtime("XDG_RUNTIME_DIR", tools.path());
  const Path source = folder / "in.png";
  const std::array words{"texeltap", source.c_str(), "--mode", "cpu"};
  int frames = 0;
  const auto pilot = [&](const Document& /*document*/, const Status& /*status*/) -> std::vector<Command> {
    Window::wake();
    if (++frames < 5) return {};
    if (frames > 5) return {request::Quit{}};
    const bool can_tell = glfwExtensionSupported("GLX_ARB_create_context_robustness") == GLFW_TRUE;
    RecordProperty("driver_tells_of_resets", can_tell ? "yes" : "no");
    EXPECT_EQ(gl_integer(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET, can_tell);
    glad_glGetError = []() -> GLenum { return GL_CONTEXT_LOST; };
    return {edit::AddStage{"invert"}};
  };
  EXPECT_REFUSED(run_view(parse_arguments(words.size(), words.data()), pilot), Error, "has reset OpenGL");

  open({"sample:"});
  click({300, 96});
  EXPECT_EQ(max_difference(result(), run_on_cpu({"invert"}, picture)), 0);
}

TEST_F(Stress, AShotRightAfterAnErrorIsFixedWaitsForTheResult) {
  save("large.png", random_frame({1500, 1000, {Sample::u8, 1}}));
  open({"in.png", "large.png", "--mode", "cpu", "--input", "w=large.png", "-f", "multiply:with=w", "-f", "median"});
  ASSERT_TRUE(eventually([&] { return shows_an_error(); }));
  press("Right");
  EXPECT_EQ(result().desc.width, 1500);
}

TEST_F(StressCli, ABatchStopsAtAFullDisk) {
  std::filesystem::create_directory(folder / "in");
  std::filesystem::create_directory(folder / "out");
  for (int i = 0; i < 400; ++i) save_image(folder / fmt::format("in/{}.png", i), random_frame({4, 4}));
  std::filesystem::create_symlink("/dev/full", folder / "out/0.png");
  const Finished finished = run({"apply", "in", "-o", "out", "--overwrite", "--mode", "cpu"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("stopped after"));
  EXPECT_LT(folder.names("out").size(), 400);
}

TEST_F(StressCli, TheNextRunClearsTheDraftOfAKilledOne) {
  std::filesystem::create_directory(folder / "out");
  ffmpeg(folder, "-f lavfi -i testsrc=d=60 -preset ultrafast v.mp4");
  Process endless({texeltap_program(), "apply", "v.mp4", "-f", "nlm", "-o", "out/a.mp4", "--mode", "cpu"},
                  folder.path());
  ASSERT_TRUE(eventually([&] { return folder.names("out").size() == 1; }));
  succeed("apply in.png -o out/b.png");
  EXPECT_EQ(folder.names("out").size(), 2);  // A draft that is being written stays.
  endless.signal(SIGKILL);
  endless.wait();
  succeed("apply in.png -o out/c.png");
  EXPECT_EQ(folder.names("out"), (Words{"b.png", "c.png"}));
}

TEST_F(Stress, TheNextWindowNamesAKilledRecording) {
  open({"scene:64x36"});
  press("r");
  ASSERT_TRUE(eventually(
      [&] { return folder.names().size() == 2 && std::filesystem::file_size(folder / folder.names()[0]) > 4000; }));
  program->signal(SIGKILL);
  program->wait();
  open({"in.png"});
  ASSERT_TRUE(eventually([&] { return folder.names()[1].ends_with(".partial.mp4"); }));
  EXPECT_EQ(SourceSpec::parse((folder / folder.names()[1]).string()).load().frame.desc.width, 64);
  EXPECT_TRUE(shows_an_error());
}

TEST_F(Stress, ASignalWaitsForTheScreenshot) {
  open({"in.png", "-f", "nlm:search=15"});
  press("F12");
  program->signal(SIGTERM);
  EXPECT_EQ(program->wait().status, -SIGTERM);
  ASSERT_EQ(folder.names().size(), 2);
  EXPECT_EQ(load_image(folder / folder.names()[1]).desc, picture.desc);
}

TEST_F(Stress, AHeldKeyRepeatsNoFasterThanFrames) {
  open({"in.png"});
  program->signal(SIGSTOP);
  xdotool({"keydown", "e", "sleep", "3", "keyup", "e"});
  program->signal(SIGCONT);
  press("1");
  // Each repeat is half a stop, and a few would leave only the darkest pixels short of white.
  const Frame shown = middle_of_view(picture.desc);
  const Frame four_steps = run_on_cpu({"exposure:stops=2"}, picture);
  for (int x = 0; x < picture.desc.width; ++x)
    ASSERT_LE(pixel_at(shown, x, 9).g, pixel_at(four_steps, x, 9).g + one_level);
  EXPECT_GT(max_difference(shown, picture), 0.1);
}

TEST_F(Stress, ANameThatIsNotUtf8IsSavedAndFoundAgain) {
  save("caf\xE9.png", picture);
  open({"in.png", "--input", "w=caf\xE9.png", "-f", "multiply:with=w"});
  const Path shot = shoot();
  EXPECT_EQ(load_preset(shot).inputs.at("w").text, real_path(folder / "caf\xE9.png").string());
}

TEST_F(Stress, ASmallWindowSaysThatItRecords) {
  sized = false;
  open({"in.png", "--size", "330x240"});
  press("Tab");
  const auto reddest = [&] {
    const Frame shot = window();
    float most = 0;
    for (int i = 0; i < 60 * 20; ++i) {
      const Rgba c = pixel_at(shot, i % 60, shot.desc.height - 1 - i / 60);
      most = std::max(most, c.r - c.g);
    }
    return most;
  };
  EXPECT_LT(reddest(), 0.1);
  press("r");
  EXPECT_TRUE(eventually([&] { return reddest() > 0.3; }));
}

}  // namespace
}  // namespace tt::test
