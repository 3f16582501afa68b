// A plain kernel's own time under the guard, beside the same kernel without it.
#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "kernels/user/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::bench {

Result run_guard_case(const Case& which) {
  constexpr int runs = 15;
  const test::KernelFolder folder;
  const std::vector<Frame> frames = sources_of(which);
  const auto time = [&](const char* settings) {
    const Stack stack{{folder.stage(which.code, settings, probe_cuda().capability)}};
    Processor processor(make_cuda_backend(), 0);
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
      const std::vector<NamedFrame> inputs = test::inputs_of(frames[run % frames.size()]);
      const Frame result = processor.process(stack, inputs);
      refuse_findings(stack);
      if (run == 0) check_against_cpu(which, inputs, result);
      times.push_back(test::required(stack.stages[0].filter->program->report(0)).microseconds);
    }
    return median(times);
  };
  const double guarded = time("guard=on");
  return {guarded, "guard=off", time("guard=off"), LinearImages(frames).time_copy(cudaStreamPerThread)};
}

}  // namespace tt::bench
