// `compare`, `sweep`, and the command line that the window copies.
#include <nlohmann/json.hpp>

#include "app/common/command_line.hpp"
#include "library/preset_file.hpp"
#include "tests/cli/cli.hpp"

namespace tt::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

TEST_F(Cli, CompareGivesItsMetricsAlsoWhenALimitIsMissed) {
  const auto grey = [](int level) {
    return make_frame({32, 32, {Sample::u8, 3}}, [=](int, int) { return splat(level / 255.0F); });
  };
  save_image(folder / "a.png", grey(100));
  save_image(folder / "b.png", grey(151));
  const Finished missed = run({"compare", "a.png", "b.png", "--json", "--max-abs", "0.19"});
  EXPECT_EQ(missed.status, 1);
  EXPECT_THAT(missed.err, HasSubstr("over --max-abs 0.19"));
  const Json json = Json::parse(missed.out);
  EXPECT_EQ(json["max_abs"], 0.2);
  EXPECT_NEAR(json["psnr"], -20 * std::log10(0.2), 1e-5);
  EXPECT_NEAR(json["ssim"], (2 * 100 * 151 + 6.5025) / (100 * 100 + 151 * 151 + 6.5025), 1e-4);
  EXPECT_EQ(json["differing_pixels"], 1024);

  EXPECT_EQ(run({"compare", "a.png", "b.png", "--max-abs", "0.2", "--min-psnr", "13.9"}).status, 0);
  const Finished text = run({"compare", "a.png", "b.png", "--min-psnr", "14"});
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.out, HasSubstr("13.98 dB"));
  const Finished same = run({"compare", "a.png", "a.png", "--json", "--max-abs", "0", "--min-psnr", "99"});
  EXPECT_EQ(same.status, 0);
  EXPECT_TRUE(Json::parse(same.out)["psnr"].is_null());
}

TEST_F(Cli, CompareFailsOnNanAgainstANumberAndOnUnequalSizes) {
  save_image(folder / "hole.npy",
             make_frame(weights.desc, [&](int x, int y) { return x + y == 0 ? splat(NAN) : pixel_at(weights, x, y); }));
  for (const Words& limit : {Words{"--max-abs", "1e30"}, Words{"--min-psnr", "-100"}}) {
    const Finished finished = run({"compare", "hole.npy", "w.npy", "--json", limit[0], limit[1]});
    EXPECT_EQ(finished.status, 1);
    EXPECT_TRUE(Json::parse(finished.out)["max_abs"].is_null());
  }
  const Finished sizes = run({"compare", "in.png", "sample:"});
  EXPECT_EQ(sizes.status, 1);
  EXPECT_THAT(sizes.err, HasSubstr("451x300 and 1920x1080"));
  for (const Words& wrong : {Words{"compare", "in.png"}, Words{"compare", "in.png", "in.png", "--max-abs", "nan"}})
    EXPECT_EQ(run(wrong).status, 2);
}

TEST_F(Cli, SweepRecoversAKnownSigma) {
  applied({"in.png", "-f", "gaussian:sigma=1.75", "-f", "exposure:stops=-0.5"}, "wanted.png");
  const Finished finished =
      run({"sweep", "in.png", "-f", "gaussian", "-f", "exposure", "--vary", "gaussian.sigma=0.5:3:11",
           "exposure.stops=-1:0:3", "--reference", "wanted.png", "-o", "table.json", "--best", "best.json"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(load_preset(folder / "best.json").stack, parse_stack({"gaussian:sigma=1.75", "exposure:stops=-0.5"}));
  const Json table = Json::parse(read_file(folder / "table.json"));
  ASSERT_EQ(table["points"].size(), 33);
  EXPECT_EQ(table["best"]["max_abs"], 0);

  applied({"in.png", "-f", "gaussian:sigma=0.5", "-f", "exposure:stops=-1"}, "first.png");
  const Json compared = Json::parse(run({"compare", "first.png", "wanted.png", "--json"}).out);
  for (const char* metric : {"max_abs", "psnr", "ssim"}) EXPECT_EQ(table["points"][0][metric], compared[metric]);
  EXPECT_GT(table["points"][0]["ms"], 0);
}

TEST_F(Cli, SweepGoesOnPastPointsThatCannotRunAndKeepsTextAsText) {
  const Finished finished =
      run({"sweep", "in.png", "-f", "resize:name=-r,height=300", "--vary=-r.width=450:451:2", "--reference", "in.png"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(split(finished.out, "\n"), testing::ElementsAre("'-r.width,psnr,ssim,max_abs,ms,best,error",
                                                              "450,,,,,0,the sizes differ: 450x300 and 451x300",
                                                              testing::StartsWith("451,inf,1,0,")));
}

TEST_F(Cli, SweepLosesNothing) {
  const auto sweep = [&](const Words& more) {
    Words words{"sweep", "in.png", "-f", "box", "--vary", "box.radius=1:2:2", "--reference", "w.npy"};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  };
  EXPECT_EQ(sweep({"--best", "w.npy"}).status, 2);
  EXPECT_EQ(sweep({"-o", "a.json", "--best", "a.json"}).status, 2);
  EXPECT_THAT(sweep({"-o", "missing/a.csv"}).err, HasSubstr("missing"));
  const Finished tight = sweep({"-o", "a.csv", "--best", "a.json", "--budget", "0.000001"});
  EXPECT_EQ(tight.status, 1);
  EXPECT_THAT(tight.err, HasSubstr("no point fits"));
  EXPECT_EQ(folder.names(), (Words{"a.csv", "in.png", "w.npy"}));
}

TEST_F(Cli, ACopiedCommandLineGivesTheSameResultThroughAShell) {
  const std::string odd = R"(-it's $(a) `b`; "c",d:e\ *)";
  std::filesystem::copy(folder / "in.png", folder / odd);
  write_file(folder / (odd + ".cube"), "LUT_1D_SIZE 2\n0 0 1\n1 0.5 0\n");
  Preset preset{parse_stack({"convolve:kernel=0 1 0; 1 -3 1; 0 1 0", "invert", "lut", "sobel:name=edge,from=invert",
                             "multiply:with=w,from=lut"}),
                {{"w", {odd, {{"index", "0"}}}}}};
  preset.stack.stages[1].bypassed = true;
  preset.stack.stages[2].set("file", (folder / (odd + ".cube")).string());
  preset.inputs["w"].text = (folder / odd).string();
  write_file(folder / "preset.json", to_json(preset, folder.path()));

  const std::string line = command_line(SourceSpec::parse(odd), preset);
  ASSERT_THAT(line, testing::StartsWith("texeltap "));
  const std::string script = R"(texeltap() { "$0" apply "$@" -o copied.png; }; )" + line;
  const Finished finished = Process({"sh", "-c", script, texeltap_program()}, folder.path()).wait();
  ASSERT_EQ(finished.status, 0) << line << '\n' << finished.err;
  EXPECT_EQ(
      max_difference(load_image(folder / "copied.png"), applied({"in.png", "--preset", "preset.json"}, "kept.png")), 0);
}

}  // namespace
}  // namespace tt::test
