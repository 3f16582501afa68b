// From saving a kernel file to its new picture in a texture, through the viewer's own parts.
#include <fstream>

#include "app/session/evaluation/kernels/kernel_files.hpp"
#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "tests/support/evaluating.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::bench {

Result run_reload_case(const Case& which) {
  constexpr int saves = 9;
  const test::KernelFolder folder;
  const Path file = folder / "mine.cu";
  const std::vector<Frame> frames = sources_of(which);
  FileWatcher watcher([] {}, KernelFiles::watch_interval);
  Tasks tasks([] {});
  KernelFiles files(tasks, watcher);
  files.capability = probe_cuda().capability;
  files.allowed = {real_path(file)};
  test::LoneEvaluator evaluator(Mode::cuda_interop);
  RenderRequest request{.preset = {parse_stack({file.string() + (which.code.empty() ? ":amount=0" : "")})},
                        .frames = test::inputs_of(frames[0])};

  const auto save_and_wait = [&](int number) {
    // No cache holds this text, nor the PTX that comes of it, whose lines have moved.
    std::ofstream(file) << std::string(number, '\n')
                        << (which.code.empty() ? embedded("examples/kernels/starter.cu") : which.code);
    for (bool rebuilt = false; !rebuilt || !evaluator.settled();
         std::this_thread::sleep_for(std::chrono::microseconds(200))) {
      for (const auto& continuation : tasks.take_continuations()) continuation();
      if (auto stack = files.update(request.preset.stack)) {
        request.preset.stack = std::move(*stack);
        evaluator.request(request);
        rebuilt = true;
      }
      evaluator.update();
      if (const std::string error = files.state().blocker + files.state().error + evaluator.error(); !error.empty())
        throw Error("{}", error);
    }
    glFinish();
  };
  const auto timed = [&](int number) {
    const auto start = std::chrono::steady_clock::now();
    save_and_wait(number);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  };
  const double first = timed(0);
  check_against_cpu(which, request.frames, to_frame(*evaluator.result().texture));
  std::vector<double> times;
  for (int number = 1; number <= saves; ++number) times.push_back(timed(number));
  return {median(times), "the first build", first, LinearImages(frames).time_copy(cudaStreamPerThread)};
}

}  // namespace tt::bench
