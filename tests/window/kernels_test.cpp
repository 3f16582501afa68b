// Users' kernels under the running program: edited, broken, fixed, and on the CPU faulted and stalled.
#include <fstream>

#include "library/preset_file.hpp"
#include "tests/cli/cli.hpp"
#include "tests/support/kernel_folder.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

/// `body` sees `c`, `at` and the parameter `gain`.
std::string kernel(std::string_view body, std::string_view before = "") {
  return fmt::format(R"({}
struct Mine {{
  float gain = 1;
  static constexpr void describe(auto& param) {{ param(&Mine::gain, {{.key = "gain", .range = {{0, 2}}}}); }}
  TT_HD Rgba operator()(Rgba c, const auto& at) const {{ {} }}
}};)",
                     before, body);
}

const std::string scales = kernel("return c * gain;");
const std::string faults = kernel("return c * *reinterpret_cast<volatile float*>(16 + 4L * at.x);");

/// It ends by itself after 15 seconds.
const std::string stalls = kernel(
    "if (at.x + at.y == 0) for (const auto start = std::time(nullptr); std::time(nullptr) - start < 15;); return c;",
    "#include <ctime>");

class Kernels : public Viewer {
 protected:
  bool comes_to_show(const Words& stages) {
    const Frame expected = run_on_cpu(stages, picture);
    return eventually([&] { return max_difference(middle_of_view(picture.desc), expected) <= one_level; });
  }

  /// A click on the standing message copies it.
  std::string message() {
    click({424, 48});
    return clipboard();
  }

  /// Saves `text` under a window with a view and some history, and expects all of it back after the restart.
  void expect_survives(const std::string& text, const std::string& cause) {
    write_file(folder / "mine.cu", scales);
    open({"in.png", "--mode", "cpu", "-f", "invert", "-f", "mine.cu:gain=0.5"});
    press("1");
    click({681, 78});
    press("b");
    ASSERT_TRUE(comes_to_show({"exposure:stops=-1"}));
    xdotool({"getwindowfocus", "set_window", "--name", "old"});  // So that only its successor is found.
    write_file(folder / "mine.cu", text);
    focus();
    EXPECT_TRUE(comes_to_show({}));
    EXPECT_THAT(message(), testing::AllOf(HasSubstr(cause), HasSubstr("could not be kept: the snapshot")));

    write_file(folder / "mine.cu", R"(struct Fixed {
      float gain = 1, more = 0.5F;
      static constexpr void describe(auto& param) { param(&Fixed::more, {.key = "more"}); param(&Fixed::gain, {.key = "gain"}); }
      TT_HD Rgba operator()(Rgba c) const { return c * gain * more; }
    };)");
    const Stack kept = stack();
    ASSERT_EQ(kept.stages.size(), 2);
    EXPECT_TRUE(kept.stages[0].bypassed && kept.stages[1].bypassed);
    ASSERT_TRUE(eventually([&] { return knobs().size() == 2; }));
    press("ctrl+z");
    EXPECT_TRUE(comes_to_show({"invert", "exposure:stops=-2"}));
    EXPECT_EQ(quit().status, 0);
    EXPECT_THAT(tools.names("texeltap/recovery"), testing::IsEmpty());
  }

  const KernelFolder cache;
};

TEST_F(Kernels, AreEditedBrokenAndFixedWithTheirValuesKept) {
  write_file(folder / "mine.cu", scales);
  open({"in.png", "-f", "mine.cu:gain=0.5"});
  press("1");
  ASSERT_TRUE(comes_to_show({"exposure:stops=-1"}));

  write_file(folder / "mine.cu", kernel("return c * gain * factor;", "#include \"factor.h\""));
  ASSERT_TRUE(eventually([&] { return shows_an_error(); }));
  EXPECT_THAT(message(), testing::AllOf(testing::StartsWith("mine.cu:1:"), HasSubstr("factor.h")));
  EXPECT_TRUE(comes_to_show({"exposure:stops=-1"}));

  write_file(folder / "factor.h", "constexpr float factor = 0.5F;");
  EXPECT_TRUE(comes_to_show({"exposure:stops=-2"}));
  std::ofstream(folder / "factor.h") << "constexpr float factor = 0.25F;";  // In place, where the others were renamed.
  EXPECT_TRUE(comes_to_show({"exposure:stops=-3"}));
  EXPECT_FALSE(shows_an_error());
}

TEST_F(Kernels, ANewVersionIsHeldAgainstThePinnedOne) {
  write_file(folder / "mine.cu", scales);
  open({"in.png", "-f", "mine.cu:gain=0.5"});
  press("1");
  ASSERT_TRUE(comes_to_show({"exposure:stops=-1"}));
  click({710, 166});
  press("d");
  EXPECT_TRUE(comes_to_show({"color-matrix:matrix=0 0 0; 0 0 0; 0 0 0"}));
  write_file(folder / "mine.cu", kernel("return c * gain + 0.2F;"));
  EXPECT_TRUE(comes_to_show({"threshold:level=-1"}));
}

TEST_F(Kernels, AFaultLosesNothing) { expect_survives(faults, "illegal"); }
TEST_F(Kernels, NorDoesAStall) { expect_survives(stalls, "more than 5 seconds"); }

TEST_F(Kernels, APresetsKernelWaitsForTheUsersWord) {
  write_file(folder / "mine.cu", scales);
  write_file(folder / "p.json", R"({"version": 1, "stages": [{"filter": "mine.cu", "params": {"gain": 0.5}}]})");
  open({"in.png", "--preset", "p.json"});
  EXPECT_EQ(stack().stages.at(0).spare.at("gain"), Value(0.5));
  EXPECT_THAT(cache.names(), testing::Not(testing::Contains("texeltap")));
  const Frame asking = window();
  int button = 200;  // The lowest in the question, whose height depends on the path.
  while (button > 0 && std::lround(pixel_at(asking, 258, button).r * 255) != 48) --button;
  click({275, button - 8});
  press("1");
  EXPECT_TRUE(comes_to_show({"exposure:stops=-1"}));
}

TEST_F(Kernels, WhatTheyPrintGoesIntoACappedLog) {
  write_file(folder / "mine.cu", kernel(R"(printf("at %d\n", at.x); return c;)"));
  open({"in.png", "-f", "mine.cu"});
  ASSERT_TRUE(eventually([&] { return view().desc.height < 600; }));
  click({540, 530});
  const Words lines = split(clipboard(), "\n");
  EXPECT_THAT(lines, testing::AllOf(testing::SizeIs(1000), testing::Each(testing::MatchesRegex("at [0-9]+"))));
  EXPECT_EQ(quit().out, "");
}

TEST_F(Kernels, TheMenuWritesAStarterAndAddsIt) {
  open({"in.png"});
  answer_prompt("ctrl+n", "new.cu");
  EXPECT_TRUE(eventually([&] { return knobs().size() == 2; }));
  EXPECT_GT(max_difference(result(), picture), 0.1);
}

class KernelCli : public Cli {
 protected:
  std::pair<int, std::string> outcome(const std::string& text, const std::string& stage = "k.cu") {
    write_file(folder / "k.cu", text);
    const Finished finished = run({"apply", "in.png", "-f", stage, "-o", "out.png"});
    return {finished.status, finished.err};
  }

 private:
  const KernelFolder cache_;
};

TEST_F(KernelCli, NewKernelNeverOverwrites) {
  ASSERT_EQ(run({"new-kernel", "a.cu"}).status, 0);
  EXPECT_EQ(max_difference(applied({"in.png", "-f", "a.cu:amount=0"}, "out.png"), picture), 0);
  write_file(folder / "a.cu", "mine");
  EXPECT_EQ(run({"new-kernel", "a.cu", "--example", "warm"}).status, 1);
  EXPECT_EQ(read_file(folder / "a.cu"), "mine");
  EXPECT_THAT(run({"new-kernel", "b.cu", "--example", "worm"}).err, HasSubstr("did you mean 'warm'"));
  EXPECT_EQ(folder.names(), (Words{"a.cu", "in.png", "out.png", "w.npy"}));
}

TEST_F(KernelCli, ApplyReportsAFault) {
  write_file(folder / "k.cu", faults);
  const Finished finished = run({"apply", "in.png", "--mode", "cpu", "-f", "k.cu", "-o", "out.png"});
  EXPECT_THAT(std::pair(finished.status, finished.err), testing::Pair(1, HasSubstr("illegal")));
  EXPECT_EQ(folder.names(), (Words{"in.png", "k.cu", "w.npy"}));
}

TEST_F(KernelCli, ApplyReportsErrorsAndOutOfBoundsAccess) {
  EXPECT_THAT(outcome(kernel("return d;")), testing::Pair(1, HasSubstr("k.cu:5:")));
  EXPECT_THAT(outcome(scales, "k.cu:gian=1"), testing::Pair(2, HasSubstr("did you mean 'gain'")));
  EXPECT_THAT(outcome("struct F { TT_HD Rgba operator()(const auto& image, int x, int y) const { return image(x, y - "
                      "(x == 9)); } };",
                      "k.cu:checked=on"),
              testing::Pair(1, HasSubstr("it reads (9, -1) of its input")));
  EXPECT_EQ(folder.names(), (Words{"in.png", "k.cu", "w.npy"}));
}

TEST_F(KernelCli, ACacheHitDoesNotLoadNvrtc) {
  if (run({"doctor"}).out.find("only the precompiled kernels run") != std::string::npos) GTEST_SKIP() << "no NVRTC";
  write_file(folder / "k.cu", "__global__ void clear(uchar4* out) { out[0] = {}; }");
  const auto loaded = [&] {
    const Finished finished = run({"explain", "in.png", "-f", "k.cu"}, {"LD_DEBUG=files"});
    EXPECT_THAT(finished.out, HasSubstr("1 launch"));
    return finished.err;
  };
  EXPECT_THAT(loaded(), HasSubstr("libnvrtc"));
  EXPECT_THAT(loaded(), testing::Not(HasSubstr("libnvrtc")));
}

TEST_F(KernelCli, AFilesOwnParameterNamedGuardIsSweptLikeAnyOther) {
  write_file(folder / "k.cu", R"(struct Gain {
      float gain = 0.5F;
      static constexpr void describe(auto& param) { param(&Gain::gain, {.key = "guard", .range = {0, 1}}); }
      TT_HD Rgba operator()(Rgba c) const { return c * gain; }
    };)");
  EXPECT_THAT(succeed("sweep in.png -f k.cu --vary k.guard=0,1 --reference in.png").err,
              testing::HasSubstr("the best is k.guard=1"));
}

TEST_F(KernelCli, FramesRunASimulationThatHasNoSource) {
  write_file(folder / "k.cu", R"(struct Count {
      Input last; Time time; Rgba step{0.125F, 0, 0, 0}; float2 shift{0, 0};
      static constexpr void describe(auto& param) {
        param(&Count::last, Past::output); param(&Count::time);
        param(&Count::step, {.key = "step"}); param(&Count::shift, {.key = "shift"});
      }
      TT_HD Rgba operator()(Rgba, const auto& at) const {
        return {(last.given() ? at(last).r : 0) + step.r, time.frame / 10.0F, shift.y, 1};
      }
    };)");
  const Rgba last = pixel_at(applied({"-f", "k.cu:shift=0 0.2", "--frames", "5"}, "out.png"), 3, 3);
  EXPECT_NEAR(last.r, 0.625, 3 * one_level);
  EXPECT_NEAR(last.g, 0.4, one_level);
  EXPECT_NEAR(last.b, 0.2, one_level);
}

TEST_F(KernelCli, APresetsKernelNeedsAFlagAndItsNameIsOnlyAName) {
  const std::string name = R"(-$(touch x) "a\b".CU)";
  write_file(folder / name, scales);
  write_file(folder / "p.json",
             R"({"version": 1, "stages": [{"filter": "-$(touch x) \"a\\b\".CU", "params": {"gain": 0.5}}]})");
  const Finished refused = run({"apply", "in.png", "--preset", "p.json", "-o", "out.png"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("--allow-kernels"));
  EXPECT_LE(max_difference(applied({"in.png", "--preset", "p.json", "--allow-kernels"}, "out.png"),
                           run_on_cpu({"exposure:stops=-1"}, picture)),
            one_level);
  EXPECT_EQ(folder.names(), (Words{name, "in.png", "out.png", "p.json", "w.npy"}));
}

}  // namespace
}  // namespace tt::test
