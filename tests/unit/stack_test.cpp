#include <nlohmann/json.hpp>

#include "engine/graph/preset.hpp"
#include "engine/mode.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {
namespace {

TEST(Catalogue, EveryFilterHasAnExampleHelpAndValidDefaults) {
  const Stack examples = parse_stack(all_examples());
  for (const FilterInfo& filter : all_filters()) {
    EXPECT_GE(examples.find(filter.name), 0) << filter.name;
    for (const ParamInfo& param : filter.params) {
      EXPECT_EQ(param.parse(to_text(param.initial)), param.initial) << filter.name;
      EXPECT_STRNE(param.spec.help, "");
    }
  }
}

TEST(StageText, ReadsValuesNamesAndEscapes) {
  const Stage stage = parse_stage("gaussian:sigma=+2.5e0, border = wrap,name=soft,from=a\\,b\\:c");
  EXPECT_THAT(stage.values, testing::ElementsAre(Value(2.5), Value("wrap")));
  EXPECT_EQ(stage.name, "soft");
  EXPECT_EQ(stage.from, "a,b:c");
}

TEST(StageText, NamesWhatIsWrong) {
  for (const auto& [text, words] :
       std::vector<std::pair<const char*, const char*>>{{"gausian", "did you mean 'gaussian'"},
                                                        {"gaussian:sigam=2", "did you mean 'sigma'"},
                                                        {"gaussian:border=mirorr", "did you mean 'mirror'"},
                                                        {"gaussian:sigma=257", "from 0 to 256, not 257"},
                                                        {"gaussian:sigma=-1", "from 0 to 256"},
                                                        {"gaussian:sigma=nan", "finite number"},
                                                        {"gaussian:sigma=inf", "finite number"},
                                                        {"gaussian:sigma=1e999", "finite number"},
                                                        {"gaussian:sigma=2x", "not '2x'"},
                                                        {"gaussian:sigma=", "finite number"},
                                                        {"gaussian:sigma=2,5", "decimal point"},
                                                        {"gaussian:sigma=1,sigma=2", "twice"},
                                                        {"invert:name=source", "kept for"},
                                                        {"invert:name=a.b", "cannot be a name"},
                                                        {"swizzle:order=rgbx", "one to four of"},
                                                        {"swizzle:order=rgbar", "at most 4"},
                                                        {"levels:black=1", "must differ"},
                                                        {"color-matrix:matrix=1 2; 3", "rows of 2 and of 1"},
                                                        {"color-matrix:matrix=1 2; 3 4", "three rows"},
                                                        {"color-matrix:matrix=", "no numbers"}}) {
    EXPECT_REFUSED(parse_stage(text), UsageError, words) << text;
  }
}

TEST(Stack, NumbersNamesAndRefusesDoubles) {
  EXPECT_EQ(parse_stack({"invert", "invert", "invert"}).stages[2].name, "invert3");
  EXPECT_REFUSED(parse_stack({"invert", "sobel:name=invert"}), UsageError, "two stages");
}

TEST(Stack, RemovingAStageFixesWhatNamedIt) {
  Stack stack = parse_stack({"invert", "sobel", "gaussian:from=source", "multiply:with=sobel"});
  stack.remove(1);
  EXPECT_EQ(stack, parse_stack({"invert", "gaussian:from=source", "multiply:with=invert"}));
  stack.remove(1);
  EXPECT_EQ(stack, parse_stack({"invert", "multiply:with=invert,from=source"}));
}

TEST(Preset, SurvivesARoundTripAndAMove) {
  const TemporaryFolder folder;
  Preset preset{parse_stack(all_examples()), {{"w", (folder / "maps/50% é, w.npy").string()}, {"n", "pattern:noise"}}};
  preset.stack.stages[2].bypassed = true;
  preset.stack.stages[3].from = "exposure";
  const std::string text = to_json(preset, folder / "looks");
  EXPECT_EQ(preset_from_json(text, folder / "looks"), preset);
  EXPECT_EQ(nlohmann::json::parse(text)["inputs"]["w"], "../maps/50% é, w.npy");
  EXPECT_EQ(preset_from_json(text, "/elsewhere/looks").inputs["w"].text, "/elsewhere/maps/50% é, w.npy");
}

TEST(Preset, Version1OpensAsWindowsEditorsSaveIt) {
  const std::string text =
      "\xEF\xBB\xBF{\r\n\t\"version\": 1, // a note\r\n\t\"stages\": [{\"filter\": \"gaussian\", \"name\": \"soft\", "
      "\"from\": \"source\","
      " \"bypassed\": false, \"params\": {\"sigma\": 3}}]\r\n}\r\n";
  EXPECT_EQ(preset_from_json(text, {}).stack, parse_stack({"gaussian:sigma=3,name=soft,from=source"}));
}

TEST(Preset, NamesWhatIsWrong) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, const char*>>{
           {"", "not JSON"},
           {R"({"version": 1,)", "line 1"},
           {"[]", "no \"version\""},
           {R"({"version": 2})", "version 2"},
           {R"({"version": 1, "stage": []})", "did you mean 'stages'"},
           {R"({"version": 1, "stages": {}})", "must be a JSON array"},
           {R"({"version": 1, "stages": [{}]})", "stage 1: it names no filter"},
           {R"({"version": 1, "stages": [{"filter": "sobel"}, {"filter": "sobol"}]})", "stage 2: unknown filter"},
           {R"({"version": 1, "stages": [{"filter": "gaussian", "params": {"sigma": "2"}}]})", "must be a number"},
           {R"({"version": 1, "stages": [{"filter": "gaussian", "params": {"sigma": 1e9}}]})", "from 0 to 256"},
           {R"({"version": 1, "inputs": {"w": 3}})", "must be a JSON string"},
           {std::string(100'000, '['), "nests at most"},
           {std::string(2'000'000, ' '), "at most 1 MiB"}}) {
    EXPECT_REFUSED(preset_from_json(text, {}), Error, words);
  }
}

TEST(Preset, BuiltInOnesRunAndChangeThePicture) {
  const Frame frame = random_frame({40, 30, {Sample::u8, 3}});
  ASSERT_GE(builtin_preset_names().size(), 3);
  for (const std::string& name : builtin_preset_names()) {
    EXPECT_GT(
        max_difference(Processor(make_cpu_backend()).process(builtin_preset(name).stack, inputs_of(frame)), frame),
        0.02)
        << name;
  }
}

TEST(Mode, FallsBackOnlyUnlessItWasAskedFor) {
  const CudaStatus none{.setup_error = {"no driver", "get one"}};
  const CudaStatus usable{.usable = true};
  const auto works = [] { return std::optional<SetupError>(); };
  const auto fails = [] { return std::optional<SetupError>({"another GPU", "offload"}); };
  EXPECT_EQ(choose_mode({}, usable, works).mode, Mode::cuda_interop);
  EXPECT_EQ(choose_mode({}, usable, fails).notice(), "using cuda-copy mode: another GPU. Remedy: offload.");
  EXPECT_EQ(choose_mode({}, none, works).notice(), "using cpu mode: no driver. Remedy: get one.");
  EXPECT_EQ(choose_mode(Mode::cuda_copy, usable, fails).notice(), "");
  EXPECT_EQ(choose_mode(Mode::cpu, none, fails).notice(), "");
  EXPECT_REFUSED(choose_mode(Mode::cuda_interop, usable, fails), Error, "another GPU");
  EXPECT_REFUSED(choose_mode(Mode::cuda_copy, none, works), Error, "no driver");
}

}  // namespace
}  // namespace tt::test
