// How long a stack waits for its generated kernels. Each time is that of a new process, which has CUDA running.
#include <chrono>
#include <cstdlib>

#include "bench/cases.hpp"
#include "core/error.hpp"
#include "core/param.hpp"
#include "core/platform/subprocess.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::bench {

void print_time_to_link(const Case& which) {
  const Stack stack = parse_stack(which.stages);
  std::vector descs{InputDesc{std::string(source_name), which.desc}};
  for (const NamedFrame& input : other_inputs_of(which, Frame::allocate(which.desc)))
    descs.push_back({input.name, input.frame.desc});
  Processor processor(make_cuda_backend());
  processor.generate_kernels(Generation::at_once);
  const auto start = std::chrono::steady_clock::now();
  processor.plan(stack, descs);
  fmt::print("{:.1f}", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}

void print_compile_times(const std::vector<Case>& cases) {
  constexpr double cold_target = 2000;
  constexpr double cached_target = 20;
  fmt::print("{:18}{:>9}{:>9}  milliseconds (targets {} and {})\n", "case", "cold", "cached", cold_target,
             cached_target);
  for (const Case& which : cases) {
    const test::TemporaryFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    const auto milliseconds = [&] {
      const auto end = run_program({"/proc/self/exe", "--link", which.name}, Captured::output_and_errors);
      if (!end || end->status != 0) throw Error("{} could not be compiled: {}", which.name, end ? end->output : "");
      return parse_number("its time", end->output);
    };
    const double cold = milliseconds();
    const double cached = milliseconds();
    fmt::print("{:18}{:9.1f}{:9.1f}  {}\n", which.name, cold, cached,
               cold <= cold_target && cached <= cached_target ? "met" : "MISSED");
  }
}

}  // namespace tt::bench
