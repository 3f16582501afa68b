#include <random>
#include <thread>

#include "tests/support/examples.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

using Place = GraphImage::Place;
using Words = std::vector<std::string>;

Program plan_of(const Words& stages, const Outputs& requested = {}, ImageDesc second = {64, 48}) {
  const std::vector<InputDesc> inputs{{"source", {64, 48}, 1}, {"w", second, 2}};
  return lower(make_graph(parse_stack(stages), inputs, requested), {});
}

Words random_stages(std::mt19937& random) {
  Words stages(1 + random() % 6);
  for (std::string& stage : stages) stage = filter_examples[random() % filter_examples.size()];
  return stages;
}

TEST(Plan, FusesPointwiseStagesIntoThePassBefore) {
  const Program plan = plan_of({"exposure", "invert", "gaussian", "contrast", "multiply:with=w"});
  ASSERT_EQ(plan.passes.size(), 2);
  EXPECT_EQ(plan.passes[0].steps.size(), 2);
  EXPECT_EQ(plan.passes[1].steps.size(), 2);
  EXPECT_THAT(plan.pass_names, testing::ElementsAre("exposure + invert", "gaussian + contrast + multiply"));
  EXPECT_EQ(plan.images[plan.passes[0].output].desc.format.sample, Sample::f32);
  EXPECT_EQ(plan.images[plan.passes[1].output].desc.format.sample, Sample::u8);
}

TEST(Plan, FusionStopsAtAnImageWithTwoReadersOrAtTheEditedStage) {
  EXPECT_EQ(plan_of({"exposure", "invert", "multiply:with=exposure"}).passes.size(), 2);
  const Program plan = plan_of({"exposure", "invert", "contrast"}, {.edited_stage = 2});
  ASSERT_EQ(plan.passes.size(), 2);
  EXPECT_EQ(plan.images[plan.passes[0].output].place, Place::to_cache);
}

TEST(Plan, LeavesOutWhatTheResultDoesNotNeed) {
  const Program plan = plan_of({"multiply:with=w", "gaussian", "invert:from=source"});
  EXPECT_EQ(plan.passes.size(), 1);
  EXPECT_FALSE(plan.reads_input(1));
}

TEST(Plan, ALongRunOfStepsGoesOnInPlace) {
  const Words stages(3 * EncodedStep::max_steps, "invert");
  const Program plan = plan_of(stages);
  ASSERT_EQ(plan.passes.size(), 3);
  EXPECT_EQ(plan.slots.size(), 1);
  const Frame frame = random_frame({64, 48});
  EXPECT_EQ(max_difference(run_on_cpu(stages, frame), frame), 0);
}

TEST(Plan, AGatherNeverOverwritesWhatItReads) {
  EXPECT_EQ(plan_of({"invert", "vignette"}, {.in_place = true}).passes.size(), 1);
  EXPECT_EQ(plan_of({"invert", "sobel"}, {.in_place = true}).passes.size(), 2);
  const Program plan = plan_of({"sobel", "invert"}, {.in_place = true});
  ASSERT_EQ(plan.passes.size(), 2);
  EXPECT_EQ(plan.images[plan.passes[0].output].place, Place::scratch);
  EXPECT_FALSE(plan_of({"grayscale"}, {.in_place = true}).in_place);
}

TEST(Plan, NamesWhatIsWrong) {
  EXPECT_REFUSED(plan_of({"multiply:with=sorce"}), UsageError, "did you mean 'source'");
  EXPECT_REFUSED(plan_of({"multiply"}), UsageError, "'with' needs an image");
  EXPECT_REFUSED(plan_of({"invert:from=sobel", "sobel"}), UsageError, "does not come before");
  EXPECT_REFUSED(plan_of({"invert:name=w"}), UsageError, "an input has this name");
  EXPECT_REFUSED(plan_of({"multiply:with=w"}, {}, {10, 20}), Error, "64x48 and another 10x20");
}

TEST(Processor, FusedEqualsUnfused) {
  std::mt19937 random(1);
  for (const ImageDesc& desc : every_kind(33, 17)) {
    const auto weights = example_inputs(desc);
    for (int round = 0; round < 10; ++round) {
      const Words stages = random_stages(random);
      const Frame source = random_frame(desc);
      Frame stepwise = source;
      for (const std::string& stage : stages) stepwise = run_on_cpu({stage}, stepwise, weights, {Sample::f32});
      EXPECT_EQ(max_difference(run_on_cpu(stages, source, weights, {Sample::f32}), stepwise), 0)
          << testing::PrintToString(stages);
    }
  }
}

TEST(Processor, CachedEqualsFreshThroughRandomEdits) {
  std::mt19937 random(2);
  const ImageDesc desc{33, 17, {Sample::u8, 4}, Alpha::straight};
  Processor processor(make_cpu_backend(), 3 * desc.pixels() * 16);
  auto inputs = inputs_of(random_frame(desc), example_inputs(desc));
  Words stages(5, "invert");
  for (int round = 0; round < 400; ++round) {
    const int edited = static_cast<int>(random() % stages.size());
    stages[edited] = filter_examples[random() % filter_examples.size()];
    if (round % 7 == 0) inputs[random() % 2].frame = random_frame(desc, round);
    const Frame cached = processor.process(parse_stack(stages), inputs, {.edited_stage = edited});
    ASSERT_EQ(max_difference(cached, run_on_cpu(stages, inputs[0].frame, {inputs.begin() + 1, inputs.end()})), 0)
        << testing::PrintToString(stages);
    ASSERT_LE(processor.cache().bytes(), 3 * desc.pixels() * 16);
  }
  EXPECT_GT(processor.cache().bytes(), 0);
}

TEST(Processor, ADragRerunsOnlyItsStageAndLaterOnesAndAllocatesNothing) {
  Processor processor(make_cpu_backend());
  LaunchTimer& timer = processor.timer();
  const auto inputs = inputs_of(random_frame({64, 48}));
  const auto stages_run = [&](double stops) {
    processor.process(parse_stack({"gaussian", fmt::format("exposure:stops={}", stops), "sobel"}), inputs,
                      {.edited_stage = 1});
    return timer.poll().value_or(Timings{}).stages.size();
  };
  EXPECT_EQ(stages_run(0.1), 3);
  const auto allocations = processor.backend().allocations();
  EXPECT_EQ(stages_run(0.2), 2);
  EXPECT_EQ(stages_run(0.3), 2);
  EXPECT_EQ(processor.backend().allocations(), allocations);
}

TEST(Processor, TheCacheOfSmallPicturesStopsGrowing) {
  Processor processor(make_cpu_backend());
  const auto inputs = inputs_of(random_frame({1, 1}));
  for (int i = 1; i <= 100; ++i)
    processor.process(parse_stack({fmt::format("exposure:stops={}", i / 10.0), "invert"}), inputs, {.edited_stage = 1});
  EXPECT_EQ(processor.cache().bytes(), 16 * Cache::most_entries);
}

TEST(Processor, CachesNothingOfADynamicSourceOrACancelledPass) {
  Processor processor(make_cpu_backend());
  const Stack stack = parse_stack({"gaussian", "invert"});
  const Frame frame = random_frame({64, 48});
  processor.process(stack, std::vector<NamedFrame>{{"source", frame, true}}, {.edited_stage = 1});
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(processor.process(stack, inputs_of(frame), {.edited_stage = 1}, stop.get_token()), Cancelled);
  EXPECT_EQ(processor.cache().bytes(), 0);
}

TEST(Processor, RunningOutOfMemoryDropsTheCacheAndTriesOnceMore) {
  Processor processor(make_cpu_backend());
  processor.process(parse_stack({"gaussian", "invert"}), inputs_of(random_frame({512, 256})), {.edited_stage = 1});
  std::vector<long long> cached;
  const auto work = [&] {
    cached.push_back(processor.cache().bytes());
    if (cached.size() != 2) throw OutOfMemory("no room");
  };
  processor.retrying(work);
  EXPECT_THAT(cached, testing::ElementsAre(2 << 20, 0));
  EXPECT_REFUSED(processor.retrying(work), OutOfMemory, "no room, and the whole stack at least 3 MiB");
  EXPECT_EQ(cached.size(), 4);
}

TEST(Processor, CancelledRunsOfManySizesDoNotPileUp) {
  Processor processor(make_cpu_backend());
  const auto inputs = inputs_of(random_frame({64, 48}));
  std::stop_source stop;
  stop.request_stop();
  for (int width = 200; width > 100; --width) {
    const Stack stack = parse_stack({fmt::format("resize:width={},height=48", width)});
    EXPECT_THROW(processor.process(stack, inputs, {}, stop.get_token()), Cancelled);
  }
  EXPECT_LT(processor.backend().pooled_bytes(), 10 * 200 * 48 * 16);
}

TEST(Processor, ABypassedStageHandsOnItsInput) {
  Stack stack = parse_stack({"invert", "multiply", "sobel:from=multiply"});
  stack.stages[1].bypassed = true;
  const Frame frame = random_frame({20, 20});
  EXPECT_EQ(max_difference(Processor(make_cpu_backend()).process(stack, inputs_of(frame)),
                           run_on_cpu({"invert", "sobel"}, frame)),
            0);
}

}  // namespace
}  // namespace tt::test
