// The real program, without a window.
#include "tests/cli/cli.hpp"

#include <nlohmann/json.hpp>

#include "core/pixels/format_table.hpp"
#include "engine/graph/preset.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/gpu.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

TEST_F(Cli, AppliesAStackWithANamedInput) {
  const Frame result =
      applied({"-f", "gaussian:sigma=2", "in.png", "--input", "w=w.npy", "-f", "multiply:with=w"}, "out.png");
  EXPECT_EQ(name_of(result.desc), "451x300 rgb8");
  EXPECT_LE(max_difference(result, run_on_cpu({"gaussian:sigma=2", "multiply:with=w"}, picture, {{"w", weights}})),
            one_level);
}

TEST_F(Cli, DepthChoosesTheResultsType) {
  const Frame floats = applied({"in.png", "-f", "sobel:output=x", "--depth", "f32"}, "x.npy");
  EXPECT_LE(max_difference(floats, run_on_cpu({"sobel:output=x"}, picture, {}, {Sample::f32})), 1e-5);
  EXPECT_EQ(name_of(applied({"in.png", "--depth", "u16"}, "deep.PNG").desc), "451x300 rgb16");
  EXPECT_EQ(name_of(applied({"w.npy"}, "w.jpg").desc), "451x300 gray8");
}

TEST_F(Cli, APresetFindsItsInputsAndTheCommandLineOverridesThem) {
  std::filesystem::create_directory(folder / "looks");
  write_file(folder / "looks/p.json",
             to_json({parse_stack({"multiply:with=w"}), {{"w", (folder / "w.npy").string()}}}, folder / "looks"));
  EXPECT_LE(max_difference(applied({"in.png", "--preset", "looks/p.json", "-f", "invert"}, "a.png"),
                           run_on_cpu({"multiply:with=w", "invert"}, picture, {{"w", weights}})),
            one_level);
  EXPECT_LE(max_difference(applied({"in.png", "--preset", "looks/p.json", "--input", "w=in.png"}, "b.png"),
                           run_on_cpu({"multiply:with=source"}, picture)),
            one_level);
}

TEST_F(Cli, OddNamesAreOnlyNames) {
  for (const std::string name : {"[a,b].png", "50% é $(x).png", "scene:", "-dash.png"}) {
    std::filesystem::copy_file(folder / "in.png", folder / name);
    EXPECT_EQ(max_difference(applied({"--", name}, "100%s {}.png"), picture), 0) << name;
  }
}

TEST_F(Cli, ReadOptionsDescribeTheSourceOrInputBeforeThemAndAPresetKeepsThem) {
  write_file(folder / "a.bin", "\xFF\xFF\x33");
  write_file(folder / "b.bin", "--f");
  const Frame expected = make_frame({1, 1, {Sample::u8, 3}}, [](int, int) { return Rgba{0.08F, 0.4F, 0.4F, 1}; });
  EXPECT_EQ(max_difference(applied({"a.bin", "--raw", "1x1:bgr8", "--input", "w=b.bin", "--raw", "1x1:gray8:0:2", "-f",
                                    "multiply:with=w"},
                                   "a.png"),
                           expected),
            0);
  write_file(folder / "p.JSON",
             "\xEF\xBB\xBF{\r\n\t\"version\": 1, // A note.\r\n"
             R"("inputs": {"w": {"source": "b.bin", "raw": "1x1:gray8", "index": 2}},
    "stages": [{"filter": "multiply", "params": {"with": "w"}}]})");
  EXPECT_EQ(max_difference(applied({"a.bin", "--raw", "1x1:bgr8", "--preset", "p.JSON"}, "b.png"), expected), 0);
}

TEST_F(Cli, InfoDescribesAFile) {
  write_file(folder / "a.npy", npy_file("<f2", "(2, 3, 9, 4)", std::string(432, 0)));
  const auto facts = nlohmann::json::parse(run({"info", "a.npy", "--axes", "chw", "--json"}).out);
  EXPECT_EQ(facts["width"], 4);
  EXPECT_EQ(facts["channels"], 3);
  EXPECT_EQ(facts["type"], "f16");
  EXPECT_EQ(facts["parts"], nlohmann::json({"entry 0", "entry 1"}));
  EXPECT_THAT(run({"info", "a.npy"}).out, HasSubstr("channels last"));
  write_file(folder / "t.CUBE", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
  EXPECT_THAT(run({"info", "t.CUBE"}).out, HasSubstr("size_1d   2"));
  EXPECT_THAT(run({"apply", "t.CUBE", "-o", "t.png"}).err, HasSubstr("-f lut:file="));
}

TEST_F(Cli, TheSceneIsUprightLinearAndHasDepth) {
  const Frame colour = applied({"scene:320x180"}, "colour.npy");
  EXPECT_EQ(name_of(colour.desc), "320x180 rgba16f");
  const Frame depth = applied({"scene:320x180", "-f", "exposure:from=depth", "--depth", "f32"}, "depth.npy");
  EXPECT_EQ(pixel_at(depth, 160, 0).r, 100);                                  // The sky.
  EXPECT_NEAR(pixel_at(depth, 160, 90).r, 6.3, 0.1);                          // The front of the middle ball.
  EXPECT_NEAR(pixel_at(depth, 0, 179).r, pixel_at(depth, 160, 179).r, 1e-3);  // Depth, not distance.
  const Frame shown = applied({"scene:320x180", "--depth", "u8"}, "shown.png");
  EXPECT_NEAR(pixel_at(shown, 300, 20).r, linear_to_srgb(pixel_at(colour, 300, 20).r), one_level);
}

TEST_F(Cli, WritesFramesAndFolders) {
  EXPECT_EQ(run({"apply", "scene:64x36", "--frames", "2", "-o", "f%03d.npy"}).status, 0);
  EXPECT_GT(max_difference(load_image(folder / "f000.npy"), load_image(folder / "f001.npy")), 0);
  const Finished batch = run({"apply", "missing.png", "in.png", "w.npy", "-o", "results/"});
  EXPECT_EQ(batch.status, 1);
  EXPECT_THAT(batch.err, HasSubstr("missing.png"));
  EXPECT_EQ(max_difference(load_image(folder / "results/w.npy"), weights), 0);
}

TEST_F(Cli, BadInputGetsOneMessageAndItsStatusAndChangesNoFile) {
  write_file(folder / "cut.png", read_file(folder / "in.png").substr(0, 5000));
  write_file(folder / "text.png", "hello");
  write_file(folder / "out.png", "old");
  const Words before = folder.names();
  struct Case {
    Words words;
    int status;
    const char* message;
  };
  for (auto [words, status, message] : std::vector<Case>{
           {{"missing.png"}, 1, "missing.png: No such file"},
           {{"cut.png"}, 1, "cut.png: damaged PNG"},
           {{"text.png"}, 1, "its name says PNG"},
           {{"--raw", "2x2:gray8", "in.png"}, 2, "put it after one"},
           {{"in.png", "--index", "1"}, 1, "last index is 0"},
           {{"in.png", "--input", "w=/proc/sys", "-f", "multiply:with=w"}, 1, "holds no pictures"},
           {{"in.png", "--input", "w=pattern:ramp:9x9", "-f", "multiply:with=w"}, 1, "451x300 and another 9x9"},
           {{"in.png", "--preset", "in.png"}, 1, "holds no preset"},
           {{"in.png", "--preset", "text.png"}, 1, "text.png: it is not JSON"},
           {{"in.png", "--preset", "edgse"}, 1, "did you mean 'edges'"},
           {{"in.png", "-f", "gausian"}, 2, "did you mean 'gaussian'"},
           {{"in.png", "-f", "gaussian:sigma=nan"}, 2, "finite number"},
           {{"in.png", "-f", "multiply:with=w"}, 2, "names no input"},
           {{"in.png", "--input", "w"}, 2, "NAME=SOURCE"},
           {{"in.png", "--dpeth", "u8"}, 2, "did you mean '--depth'"},
           {{"in.png", "--depth", "f32"}, 2, "cannot hold f32"},
           {{"in.png", "--mode", "gpu"}, 2, "unknown mode"},
           {{"in.png", "--frames", "0"}, 2, "at least 1"},
           {{"in.png", "w.npy"}, 2, "two results"},
           {{"./out.png"}, 2, "would be overwritten"},
           {{"pattern:ramp:0x4"}, 2, "no pixels"},
           {{}, 2, "needs a SOURCE"}}) {
    words.insert(words.begin(), {"apply", "-o", "out.png"});
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, status) << message;
    EXPECT_THAT(finished.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
  }
  EXPECT_EQ(read_file(folder / "out.png"), "old");
  EXPECT_EQ(folder.names(), before);
  EXPECT_THAT(run({"apply", "in.png", "-o", "no/out.png"}).err, HasSubstr("cannot write no/out.png"));
  EXPECT_THAT(run({"missing.png"}).err, HasSubstr("missing.png: No such file"));
  EXPECT_THAT(run({"in.png"}).err, HasSubstr("no display"));
}

TEST_F(Cli, AModeThatWasAskedForFailsAndAFallbackIsReportedOnce) {
  const Words no_gpu{"CUDA_VISIBLE_DEVICES="};
  for (const char* mode : {"cuda-copy", "cuda-interop"}) {
    const Finished finished = run({"apply", "in.png", "-o", "out.png", "--mode", mode}, no_gpu);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("mode cannot be used"));
  }
  const Finished fallback = run({"apply", "in.png", "w.npy", "-o", "results/"}, no_gpu);
  EXPECT_THAT(fallback.err, testing::MatchesRegex("warning: using cpu mode: [^\n]+ Remedy: [^\n]+\n"));
  const auto doctor = nlohmann::json::parse(run({"doctor", "--json"}, no_gpu).out);
  EXPECT_EQ(doctor["mode"], "cpu");
  EXPECT_TRUE(doctor["gl_renderer"].is_string());
  EXPECT_THAT(fallback.err, HasSubstr(doctor["reason"].get<std::string>()));
}

TEST_F(Cli, TheSelfTestFailsWhereItCannotRun) {
  const Finished finished = run({"doctor", "--self-test"}, {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, testing::ContainsRegex("Self-test +did not run: it needs the cuda-interop mode"));
}

TEST_F(Cli, TheSelfTestPassesOnAGpu) {
  TT_NEED_CUDA()
  const Finished finished = run({"doctor", "--self-test", "--json"});
  EXPECT_EQ(finished.status, 0) << finished.out;
  EXPECT_GE(nlohmann::json::parse(finished.out)["self_test"]["fetches"], 1'000'000'000);
}

TEST_F(Cli, DescribesTheFilters) {
  EXPECT_EQ(nlohmann::json::parse(run({"filters", "--json"}).out).size(), all_filters().size());
  EXPECT_EQ(nlohmann::json::parse(run({"filters", "gaussian", "--json"}).out)["params"][0]["range"][1], 256);
  EXPECT_THAT(run({"filters", "sobel"}).out, HasSubstr("output=magnitude  (magnitude, x, y)"));
  EXPECT_EQ(run({"filters", "sobol"}).status, 2);
}

TEST_F(Cli, TheThreeModesAgreeOnAFileAndOnTheScene) {
  TT_NEED_CUDA()
  for (const char* source : {"in.png", "scene:451x300"}) {
    const auto in_mode = [&](const char* mode) {
      return applied({source, "--mode", mode, "--input", "w=w.npy", "-f", "vignette", "-f", "gaussian", "-f",
                      "multiply:with=w", "-f", "exposure:stops=-2"},
                     "out.npy");
    };
    const Frame expected = in_mode("cpu");
    EXPECT_LE(max_difference(in_mode("cuda-copy"), expected), one_level);
    EXPECT_LE(max_difference(in_mode("cuda-interop"), expected), one_level);
  }
}

TEST_F(Cli, APercentageIsTextAndAWidthIsAPattern) {
  for (const char* name : {"50%darker.png", "a%3db.png", "my%20dog.png"}) applied({"in.png"}, name);
  for (const char* pattern : {"f%3d.png", "cam2%d.png", "g%dleft.png", "h%010d.png"})
    EXPECT_EQ(run({"apply", "in.png", "in.png", "-o", pattern}).status, 0) << pattern;
  EXPECT_EQ(folder.names(),
            (Words{"50%darker.png", "a%3db.png", "cam20.png", "cam21.png", "f000.png", "f001.png", "g0left.png",
                   "g1left.png", "h0000000000.png", "h0000000001.png", "in.png", "my%20dog.png", "w.npy"}));
}

TEST_F(Cli, OutputThatCannotBeWrittenIsAFailure) {
  for (const char* command : {"compare in.png in.png", "info in.png", "explain in.png -f invert",
                              "sweep in.png -f exposure --vary exposure.stops=0:1:2 --reference in.png"}) {
    const Finished finished =
        Process({"sh", "-c", fmt::format("\"$0\" {} >/dev/full", command), texeltap_program()}, folder.path()).wait();
    EXPECT_EQ(finished.status, 1) << command;
    EXPECT_THAT(finished.err, testing::HasSubstr("No space left")) << command;
  }
}

}  // namespace
}  // namespace tt::test
