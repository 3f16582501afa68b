// A kernel file's own time with a protection, beside the same kernel without it.
#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "kernels/user/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::bench {
namespace {

/// `check` is given the inputs and the result of the first run.
double time_kernel_file(const Stage& stage, const std::vector<Frame>& frames, const auto& check) {
  constexpr int runs = 15;
  const Stack stack{{stage}};
  Processor processor(make_cuda_backend(), 0);
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const std::vector<NamedFrame> inputs = test::inputs_of(frames[run % frames.size()]);
    const Frame result = processor.process(stack, inputs);
    refuse_findings(stack);
    if (run == 0) check(inputs, result);
    times.push_back(test::required(stage.filter->program->report(0)).microseconds);
  }
  return median(times);
}

}  // namespace

Result run_guard_case(const Case& which) {
  const test::KernelFolder folder;
  const std::vector<Frame> frames = sources_of(which);
  const auto time = [&](const char* settings) {
    return time_kernel_file(folder.stage(which.code, settings, probe_cuda().capability), frames,
                            [&](const auto& inputs, const Frame& result) { check_against_cpu(which, inputs, result); });
  };
  const double guarded = time("guard=on");
  return {guarded, "guard=off", time("guard=off"), LinearImages(frames).time_copy(cudaStreamPerThread)};
}

// The run in checked mode throws if any access is out of bounds, before a kernel runs without its tests.
Result run_bounds_case(const Case& which) {
  const test::KernelFolder folder;
  const std::vector<Frame> frames = sources_of(which);
  const int capability = probe_cuda().capability;
  Frame expected;
  time_kernel_file(folder.stage(which.code, "checked=on", capability), frames,
                   [&](const auto& /*inputs*/, const Frame& result) { expected = result; });
  const auto time = [&](bool tests_bounds) {
    Stage stage = folder.stage(which.code, "guard=off", capability);
    rtc::Target target = stage.target(capability);
    target.tests_bounds = tests_bounds;
    stage.rebind(build_filter(rtc::KernelSource::read(stage.filter->file), target));
    return time_kernel_file(stage, frames, [&](const auto& /*inputs*/, const Frame& result) {
      if (test::max_difference(result, expected) > test::one_level)
        throw Error("{} changes with its build", which.name);
    });
  };
  const double tested = time(true);
  return {tested, "without the tests", time(false), LinearImages(frames).time_copy(cudaStreamPerThread)};
}

}  // namespace tt::bench
