// A save is of the document as it was when asked for, and the window asks before it replaces a file.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "app/session/document/replacement.hpp"
#include "library/preset_file.hpp"
#include "media/codecs/codecs.hpp"
#include "tests/support/kernel_folder.hpp"
#include "tests/support/videos.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Saving : public Viewer {
 protected:
  Saving() {
    save("other.png", other);
    write_file(folder / "slow.cu", R"(#include <unistd.h>
        struct Slow { Rgba operator()(Rgba c, const auto& at) const {
          if (at.width > 50 && at.x + at.y == 0) usleep(2'500'000);
          return {1 - c.r, 1 - c.g, 1 - c.b, c.a};
        } };)");
  }

  /// Shows other.png. The next source takes seconds to invert, on any machine.
  void open_slow(const std::string& next = "in.png") {
    open({"other.png", next, "--mode", "cpu", "-f", "slow.cu"});
    fs::remove(shoot());
  }

  /// The desktop's dialog answers with `name`, once `close_dialog` has been called.
  void use_dialog(const std::string& name, const char* version = "3.44.0") const {
    write_file(tools / "zenity",
               fmt::format("#!/bin/sh\n[ \"$1\" = --version ] && echo {0} && exit\necho \"$@\" >{1}/asked\n"
                           "until [ -e {1}/closed ]; do sleep 0.05; done\necho {2}\n",
                           version, tools.path().string(), name));
  }
  void close_dialog() const { write_file(tools / "closed", ""); }

  bool appears(const std::string& name) const {
    return eventually([&] { return fs::exists(folder / name); });
  }

  /// A question dims the window.
  float brightness() { return pixel_at(window(), 600, 8).r; }

  /// Once the window has closed: those of its screenshots that have this width.
  std::vector<Path> shots(int width) const {
    std::vector<Path> found;
    for (const std::string& name : folder.names()) {
      if (name.starts_with("texeltap-") && load_image(folder / name).desc.width == width)
        found.push_back(folder / name);
    }
    return found;
  }

  static bool holds_in_its_middle(const Frame& shot, const Area& area, const Frame& expected) {
    const int left = area.x + (area.size.width - expected.desc.width + 1) / 2;
    const int top = area.y + (area.size.height - expected.desc.height + 1) / 2;
    return max_difference(part(shot, left, top, expected.desc), expected) == 0;
  }

  const KernelFolder cache;
  const Frame other = random_frame({41, 31, {Sample::u8, 3}}, 3);
  const Frame inverted = run_on_cpu({"invert"}, picture);
};

TEST_F(Saving, AWaitingSaveKeepsItsSourceAndSaysThatItWaits) {
  use_dialog("out.npy");
  close_dialog();
  open_slow();
  const auto top_of_window = [&] { return part(window(), 300, 30, picture.desc.with_size(200, 40)); };
  const Frame quiet = top_of_window();
  xdotool({"key", "--delay", "200", "Right", "ctrl+s", "Left"});
  EXPECT_GT(max_difference(top_of_window(), quiet), 0) << "there is no notice";
  EXPECT_EQ(max_difference(result(), run_on_cpu({"invert"}, other)), 0);
  ASSERT_TRUE(appears("out.npy"));
  EXPECT_EQ(max_difference(load_image(folder / "out.npy"), inverted), 0);
  EXPECT_TRUE(eventually([&] { return max_difference(top_of_window(), quiet) == 0; }));
}

TEST_F(Saving, EveryKindOfScreenshotKeepsItsDocument) {
  open_slow();
  press("1");
  const Area area = picture_area();
  for (const std::string& name : folder.names()) {
    if (name.starts_with("texeltap-")) fs::remove(folder / name);
  }
  xdotool({"key", "Right", "F12", "shift+F12", "ctrl+F12", "ctrl+shift+F12", "equal", "Left"});
  ASSERT_EQ(quit().status, 0);
  ASSERT_EQ(shots(picture.desc.width).size(), 1);
  EXPECT_EQ(max_difference(load_image(shots(picture.desc.width)[0]), inverted), 0);
  ASSERT_EQ(shots(area.size.width).size(), 2);
  for (const Path& shot : shots(area.size.width))
    EXPECT_TRUE(holds_in_its_middle(load_image(shot), {.size = area.size}, inverted));
  ASSERT_EQ(shots(1001).size(), 1);
  const Frame whole = load_image(shots(1001)[0]);
  EXPECT_TRUE(holds_in_its_middle(whole, area, inverted));
  EXPECT_EQ(std::lround(pixel_at(whole, 900, 500).r * 255), 33) << "the stack's panel is missing";
}

TEST_F(Saving, AnUndoChangesNeitherTheWaitingResultNorItsPreset) {
  open({"in.png", "--mode", "cpu"});
  drop(folder / "slow.cu");
  xdotool({"key", "F12", "ctrl+z"});
  ASSERT_EQ(quit().status, 0);
  const std::vector<Path> found = shots(picture.desc.width);
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(max_difference(load_image(found[0]), inverted), 0);
  EXPECT_EQ(load_preset(found[0]).stack.stages.size(), 1);
}

TEST_F(Saving, AShotOfASourceThatIsStillLoadingWaitsForThatSource) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  open({"other.png"});
  drop(folder / "pipe");
  xdotool({"search", "--sync", "--name", "^pipe - texeltap$"});
  xdotool({"key", "F12", "Left"});
  xdotool({"search", "--sync", "--name", "^other.png - texeltap$"});
  write_file(folder / "pipe", read_file(folder / "in.png"));
  ASSERT_EQ(quit().status, 0);
  EXPECT_EQ(shots(picture.desc.width).size(), 1);
}

TEST_F(Saving, AStepDoesNotChangeTheFrameOfAWaitingShot) {
  ffmpeg(folder, counting + " clip.mp4");
  open_slow("clip.mp4");
  xdotool({"key", "space", "Right", "sleep", "0.5", "key", "F12", "period", "F12"});
  ASSERT_EQ(quit().status, 0);
  std::vector<int> numbers;
  for (const Path& shot : shots(64)) numbers.push_back(51 - number_of(load_image(shot)));
  EXPECT_THAT(numbers, testing::UnorderedElementsAre(0, 1));
}

TEST_F(Saving, EditsWhileTheDialogIsOpenAreNotSaved) {
  for (const auto& [key, name] : {std::pair{"ctrl+s", "out.png"}, {"ctrl+shift+s", "out.json"}}) {
    use_dialog(name);
    fs::remove(tools / "closed");
    open({"in.png", "other.png", "-f", "invert"});
    press(key);
    press("Right");
    click({978, 78});
    ASSERT_EQ(stack(), Stack{});
    press("ctrl+q");
    close_dialog();
    ASSERT_EQ(program->wait().status, 0);
    EXPECT_EQ(load_preset(folder / name).stack, parse_stack({"invert"}));
  }
  EXPECT_EQ(max_difference(load_image(folder / "out.png"), inverted), 0);
}

TEST_F(Saving, QuittingAgainGivesUpAWaitingSave) {
  open_slow();
  xdotool({"key", "Right", "F12", "ctrl+q", "ctrl+q"});
  EXPECT_EQ(program->wait().status, 0);
  EXPECT_THAT(shots(picture.desc.width), testing::IsEmpty());
}

TEST_F(Saving, AsksOnceBeforeItReplacesAFile) {
  for (const bool desktop : {false, true}) {
    if (desktop) use_dialog("other.png");
    close_dialog();
    save("other.png", other);
    open({"in.png", "-f", "invert"});
    const float bright = brightness();
    for (const std::string answer : {"Escape", "Return"}) {
      desktop ? press("ctrl+s") : answer_prompt("ctrl+s", "other.png");
      window();  // The path field has closed.
      ASSERT_TRUE(eventually([&] { return brightness() < bright; })) << "there is no question";
      ASSERT_EQ(max_difference(load_image(folder / "other.png"), other), 0);
      press(answer);
      ASSERT_TRUE(eventually([&] { return brightness() == bright; }));
    }
    EXPECT_EQ(quit().status, 0);
    EXPECT_EQ(max_difference(load_image(folder / "other.png"), inverted), 0);
  }
  EXPECT_THAT(read_file(tools / "asked"), testing::Not(HasSubstr("--confirm-overwrite")));
}

TEST_F(Saving, AfterADialogsOwnQuestionOnlyAGreaterLossIsAskedAbout) {
  close_dialog();
  open({"in.png", "-f", "invert"});
  const float bright = brightness();
  use_dialog("other.png", "4.0.1");
  press("ctrl+s");
  ASSERT_TRUE(eventually([&] { return max_difference(load_image(folder / "other.png"), inverted) == 0; }));
  use_dialog("in.png", "4.0.1");
  press("ctrl+s");
  EXPECT_TRUE(eventually([&] { return brightness() < bright; }));
  EXPECT_EQ(max_difference(load_image(folder / "in.png"), picture), 0);
}

TEST(Replacement, SaysWhatWouldBeLost) {
  const TemporaryFolder folder;
  const Frame frame = random_frame({4, 3, {Sample::u8, 3}});
  const std::string preset = to_json(Preset{parse_stack({"invert", "sobel"})}, folder.path());
  write_file(folder / "batch.npy", npy_file("|u1", "(5, 2, 2, 3)", std::string(60, 'x')));
  save_image(folder / "shot.png", frame, {.preset = preset});
  save_image(folder / "in.png", frame);
  fs::create_hard_link(folder / "in.png", folder / "link.png");
  write_file(folder / "p.json", preset);
  write_file(folder / "notes.png", "text");
  const Document document = Document::of({SourceSpec::parse((folder / "in.png").string())});
  for (const auto& [name, warning, surprising] : {std::tuple{"batch.npy", "All 5 pictures in it", true},
                                                  {"link.png", "it is a source", true},
                                                  {"shot.png", "4x3 rgb8 picture and its preset of 2 stages", false},
                                                  {"p.json", "Its preset of 2 stages", false},
                                                  {"notes.png", "Its contents", false}}) {
    const Replacement replacement = Replacement::of(folder / name, document);
    EXPECT_THAT(replacement.warning, HasSubstr(warning));
    EXPECT_EQ(replacement.surprising, surprising) << name;
  }
}

class PassingOn : public Viewer {
 protected:
  /// A screenshot of a stack with two inputs in another folder, of which it uses one.
  Path shot_with_private_inputs() {
    std::filesystem::create_directory(elsewhere / "secret");
    save_image(weights_file, weights);
    save_image(elsewhere / "secret/unused.npy", weights);
    open({"in.png", "-f", "multiply:with=w", "--input", "w=" + weights_file.string(), "--input",
          "unused=" + (elsewhere / "secret/unused.npy").string()});
    product = result();
    const Path shot = shoot();
    EXPECT_EQ(quit().status, 0);
    return shot;
  }

  const TemporaryFolder elsewhere;
  const Path weights_file = elsewhere / "secret/w.npy";
  const Frame weights = random_frame({301, 151, {Sample::f32, 1}}, 5);
  Frame product;
};

TEST_F(PassingOn, APictureNamesNoOtherFolderAndStillRestoresItsStack) {
  const Path shot = shot_with_private_inputs();
  const std::string held = preset_in_png(read_file(shot)).value_or("");
  EXPECT_THAT(held, testing::HasSubstr("w.npy"));
  EXPECT_EQ(held.find('/'), std::string::npos) << held;
  open({"in.png"});
  drop(shot);
  EXPECT_TRUE(eventually([&] { return max_difference(result(), product) == 0; }));
}

TEST_F(PassingOn, AnotherUserIsAskedForTheFileAndNeverGetsItsNamesake) {
  save("w.npy", random_frame(weights.desc, 6));
  const Path shot = shot_with_private_inputs();
  std::filesystem::remove_all(tools / "texeltap");
  open({"in.png"});
  drop(shot);
  ASSERT_TRUE(eventually([&] { return shows_an_error(); }));
  const float bright = pixel_at(window(), 600, 8).r;
  click({300, 80});
  ASSERT_TRUE(eventually([&] { return pixel_at(window(), 600, 8).r < bright; }));
  window();
  type(weights_file.string());
  press("Return");
  ASSERT_TRUE(eventually([&] { return !shows_an_error(); }));
  EXPECT_EQ(max_difference(result(), product), 0);
}

}  // namespace
}  // namespace tt::test
