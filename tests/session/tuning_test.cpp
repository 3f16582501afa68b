// Tuning a plain kernel in the window, which needs a GPU.
#include "kernels/user/program.hpp"
#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

class Tuning : public SessionTest {
 protected:
  void open_kernel() {
    const std::string kernel = Path(TEXELTAP_SOURCE_DIR) / "tests/cases/kernels/tunable.cu";
    open({file("in.npy", random_frame({640, 480, {Sample::f32, 1}}))}, {kernel});
    execute(request::AllowKernels{{kernel}});
    settle([&] { return stage().filter->program && stage().filter->program->report(0); });
  }

  const Stage& stage() { return document().preset.stack.stages.at(0); }

  Sweep finished_sweep() {
    settle([&] { return session().status().sweep && !session().status().sweep->running; });
    return session().status().sweep->sweep;
  }
};
INSTANTIATE_TEST_SUITE_P(OnGpu, Tuning, testing::Values(Mode::cuda_interop));

TEST_P(Tuning, TimingUnguardedLeavesTheStageGuarded) {
  open_kernel();
  execute(request::TimeUnguarded{});
  EXPECT_GT(finished_sweep().points.at(0).unguarded_microseconds.at("tunable"), 0);
  EXPECT_TRUE(required(stage().filter->program->report(0)).guarded);
}

TEST_P(Tuning, TheBestVariantIsTheFastestRightOne) {
  open_kernel();
  execute(request::RunSweep{{SweepAxis::parse("tunable.Reads=64,1"), SweepAxis::parse("tunable.GAIN=2,3")}});
  const Sweep sweep = finished_sweep();
  ASSERT_EQ(sweep.points.size(), 4);
  const SweepPoint* const best = sweep.best({});
  ASSERT_NE(best, nullptr);
  EXPECT_TRUE(best->is_right());
  for (const SweepPoint& point : sweep.points) {
    EXPECT_EQ(point.is_right(), sweep.describe(point).ends_with("GAIN=2")) << sweep.describe(point) << point.error;
    EXPECT_TRUE(!point.is_right() || point.milliseconds >= best->milliseconds);
  }
}

}  // namespace
}  // namespace tt::test
