// Slow work in the viewer. A stack that would take minutes shows that nothing waits for it.
#include "app/viewer/evaluator.hpp"

#include <gtest/gtest.h>

#include "interop/headless_context.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {
namespace {

void expect_slow_work_runs_apart_and_is_cancelled(Mode mode) {
  const HeadlessContext context;
  Evaluator evaluator(mode, [] {});
  const Frame frame = random_frame({3840, 2160});
  const auto settle = [&] {
    return eventually([&] {
      evaluator.update();
      return evaluator.settled();
    });
  };
  evaluator.order({.preset = {parse_stack({"invert"})}, .frames = inputs_of(frame)});
  ASSERT_TRUE(settle());

  evaluator.order(
      {.preset = {parse_stack(Words(Stack::max_stages, "nlm:patch=1,search=3"))}, .frames = inputs_of(frame)});
  evaluator.update();
  EXPECT_TRUE(evaluator.working_apart());
  EXPECT_EQ(max_difference(to_frame(*evaluator.result().texture), run_on_cpu({"invert"}, frame)), 0);

  evaluator.order({.preset = {parse_stack({"threshold"})}, .frames = inputs_of(frame)});
  ASSERT_TRUE(settle());
  EXPECT_EQ(max_difference(to_frame(*evaluator.result().texture), run_on_cpu({"threshold"}, frame)), 0);
}

TEST(Evaluator, SlowWorkOnTheCpuRunsApartAndIsCancelled) { expect_slow_work_runs_apart_and_is_cancelled(Mode::cpu); }

TEST(Evaluator, SlowWorkOnTheGpuRunsApartAndIsCancelled) {
  TT_NEED_CUDA()
  expect_slow_work_runs_apart_and_is_cancelled(Mode::cuda_interop);
}

}  // namespace
}  // namespace tt::test
