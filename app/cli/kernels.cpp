#include "app/cli/kernels.hpp"

#include "kernels/user/program.hpp"

namespace tt {

void build_kernels(Arguments& arguments) {
  for (Stage& stage : arguments.preset.stack.stages) {
    const std::string file = stage.filter->file;
    if (file.empty() || stage.bypassed) continue;
    if (!arguments.allowed_kernels.contains(real_path(file)))
      throw Error(
          "the preset names {}, which is code that would run on this machine; if you trust it, pass --allow-kernels",
          file);
    CudaStatus cuda = arguments.mode == Mode::cpu ? CudaStatus{} : probe_cuda();
    if (arguments.command == Arguments::Command::explain && !cuda.usable)
      cuda = {.usable = true, .capability = hopper_target.capability};
    build_kernel(stage, cuda);
  }
}

void refuse_stray_access(const Stack& stack) {
  for (int place = 0; const Stage& stage : stack.stages) {
    const auto report = stage.filter->program ? stage.filter->program->report(place) : std::nullopt;
    if (report && !report->stray.empty()) throw Error("{}: {}", stage.name, report->stray);
    ++place;
  }
}

}  // namespace tt
