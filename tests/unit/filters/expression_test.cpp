// The stage `expr` as a part of a stack. tests/python/test_vision.py checks its arithmetic.
#include <gmock/gmock.h>

#include "engine/graph/preset.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

Stage expression_stage(const std::string& text) {
  Stage stage = Stage::of("expr");
  stage.set("value", text);
  return stage;
}

TEST(Expression, AnErrorGivesTheColumn) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"r + * g", "column 5 of 'r + * g': a number, a name or '(' is expected"},
           {"", "column 1 of '': a number"},
           {"größe größe", "column 7 of 'größe größe': an operator is expected"},
           {"(r", "column 3 of '(r': ')' is expected"},
           {"r)", "column 2 of 'r)': this ')' has no '('"},
           {"1 + sqr(r)", "column 5 of '1 + sqr(r)': unknown function 'sqr'; did you mean"},
           {"min(r)", "column 1 of 'min(r)': min takes 2 values, not 1"},
           {"c.x", "column 3 of 'c.x': r, g, b or a"},
           {"r = g", "column 3 of 'r = g': '=' compares nothing"},
           {"0 < r < 1", "column 7 of '0 < r < 1': comparisons cannot be chained"},
           {"r ? g", "column 6 of 'r ? g': ':' is expected"},
           {"2 * 1e99", "column 5 of '2 * 1e99': this is not a number"}})
    EXPECT_REFUSED(expression_stage(text), UsageError, message);
}

TEST(Expression, LengthAndNestingAreLimited) {
  EXPECT_NO_THROW(expression_stage(std::string(24, '(') + 'c' + std::string(24, ')')));
  EXPECT_REFUSED(expression_stage(std::string(25, '(')), UsageError, "nests at most 24");
  EXPECT_REFUSED(expression_stage(std::string(400, '-')), UsageError, "nests at most 24");
  std::string sum = "1";
  std::string waiting;
  for (int i = 0; i < 249; ++i) sum += "+1";
  for (int i = 0; i < 17; ++i) waiting += "1+2*(";
  EXPECT_EQ(pixel_at(run_on_cpu({"expr:value=" + sum}, random_frame({1, 1, {Sample::f32, 1}})), 0, 0).r, 250);
  EXPECT_REFUSED(expression_stage(sum + "+1"), UsageError, "at most 500");
  EXPECT_REFUSED(expression_stage(waiting), UsageError, "more than 32 values");
}

TEST(Expression, FreeNamesAreParametersThatOutlastAnEdit) {
  Stage stage = parse_stage("expr:gain=3,value=max(c, floor_) * gain + x");
  EXPECT_THAT(stage.values, testing::ElementsAre(Value("max(c, floor_) * gain + x"), Value(1.0), Value(3.0)));
  EXPECT_EQ(parse_stage(to_text(stage)), stage);
  stage.set("value", "gain * c");
  EXPECT_THAT(stage.values, testing::ElementsAre(Value("gain * c"), Value(3.0)));
  EXPECT_REFUSED(parse_stage("expr:value=c * gian,gain=2"), UsageError, "unknown key 'gain'");

  const Preset preset = preset_from_json(
      R"({"version": 1, "stages": [{"filter": "expr", "params": {"gain": 3, "value": "gain * c"}}]})", "/");
  EXPECT_EQ(preset.stack.stages[0].values, stage.values);
  EXPECT_EQ(preset_from_json(to_json(preset, "/"), "/"), preset);
}

TEST(Expression, NamesEarlierStagesAndFollowsTheirRemoval) {
  const Frame frame = random_frame({5, 4, {Sample::f32, 3}});
  EXPECT_LE(
      max_difference(run_on_cpu({"white-balance", "invert", "expr:value=1 - invert + white_balance - source"}, frame),
                     frame),
      1e-6);
  EXPECT_REFUSED(run_on_cpu({"expr:value=c - invert", "invert"}, frame), UsageError, "does not come before");
  EXPECT_REFUSED(run_on_cpu({"invert", "expr:value=c * invert,invert=2"}, frame), UsageError, "takes no number");
  EXPECT_REFUSED(run_on_cpu({"crop:width=2", "expr:value=c - source"}, frame), Error, "same size");
  EXPECT_REFUSED(run_on_cpu({"swizzle:order=rg", "expr:value=c - source"}, frame), Error, "column 3");

  Stack stack = parse_stack({"white-balance", "gaussian", "expr:value=gaussian.r - gaussian2 * gaussian"});
  stack.remove(1);
  EXPECT_EQ(stack.stages[1].values[0], Value("white_balance.r - gaussian2 * white_balance"));
}

TEST(Expression, APictureKeepsItsAlphaAndOneChannelIsData) {
  const Frame frame = random_frame({5, 4, {Sample::f32, 4}, Alpha::straight});
  const Frame doubled = run_on_cpu({"expr:value=2 * c"}, frame);
  EXPECT_EQ(doubled.desc, frame.desc);
  EXPECT_EQ(pixel_at(doubled, 1, 2).a, pixel_at(frame, 1, 2).a);
  const Frame alpha = run_on_cpu({"expr:value=a"}, frame);
  EXPECT_TRUE(alpha.desc.format.channels == 1 && alpha.desc.colour.is_data());
  EXPECT_EQ(pixel_at(alpha, 1, 2).r, pixel_at(frame, 1, 2).a);
}

}  // namespace
}  // namespace tt::test
