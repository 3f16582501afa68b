// Slow work in the viewer. A stack that would take minutes shows that nothing waits for it.
#include "tests/support/evaluating.hpp"

#include <gtest/gtest.h>

#include "interop/headless_context.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {
namespace {

void expect_slow_work_runs_apart_and_is_cancelled(Mode mode) {
  const HeadlessContext context;
  LoneEvaluator evaluator(mode);
  const Frame frame = random_frame({3840, 2160});
  const auto settle = [&] {
    return eventually([&] {
      evaluator.update();
      return evaluator.settled();
    });
  };
  evaluator.request({.preset = {parse_stack({"invert"})}, .frames = inputs_of(frame)});
  ASSERT_TRUE(settle());

  evaluator.request(
      {.preset = {parse_stack(Words(Stack::max_stages, "nlm:patch=1,search=3"))}, .frames = inputs_of(frame)});
  evaluator.update();
  EXPECT_TRUE(evaluator.working_async());
  EXPECT_EQ(max_difference(to_frame(*evaluator.result().texture), run_on_cpu({"invert"}, frame)), 0);

  evaluator.request({.preset = {parse_stack({"threshold"})}, .frames = inputs_of(frame)});
  ASSERT_TRUE(settle());
  EXPECT_EQ(max_difference(to_frame(*evaluator.result().texture), run_on_cpu({"threshold"}, frame)), 0);
}

TEST(Evaluator, SlowWorkOnTheCpuRunsApartAndIsCancelled) { expect_slow_work_runs_apart_and_is_cancelled(Mode::cpu); }

TEST(Evaluator, SlowWorkOnTheGpuRunsApartAndIsCancelled) {
  TT_NEED_CUDA()
  expect_slow_work_runs_apart_and_is_cancelled(Mode::cuda_interop);
}

// A slow stage that comes and goes moves the stack between GL's thread and the worker.
TEST(Evaluator, ATemporalStageRemembersAcrossBothRoutes) {
  TT_NEED_CUDA()
  const HeadlessContext context;
  LoneEvaluator evaluator(Mode::cuda_interop);
  Processor reference(make_cuda_backend());
  Words slow(12, "nlm:patch=1,search=15,strength=0.001");
  slow.insert(slow.begin(), "temporal-average:frames=3");
  for (int number = 1; number <= 6; ++number) {
    const bool on_worker = number == 3 || number == 4;
    const Stack stack = parse_stack(on_worker ? slow : Words{slow[0]});
    const Frame frame = random_frame({3840, 2160}, number);
    evaluator.request({.preset = {stack}, .frames = inputs_of(frame), .source_frame = frame.content});
    evaluator.update();
    ASSERT_EQ(evaluator.working_async(), on_worker) << "frame " << number;
    ASSERT_TRUE(eventually([&] {
      evaluator.update();
      return evaluator.settled();
    }));
    reference.move_to(number);
    EXPECT_LE(max_difference(to_frame(*evaluator.result().texture), reference.process(stack, inputs_of(frame))),
              one_level)
        << "frame " << number;
  }
}

}  // namespace
}  // namespace tt::test
