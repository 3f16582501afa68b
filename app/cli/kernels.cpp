#include "app/cli/kernels.hpp"

#include "kernels/rtc/program.hpp"
#include "kernels/rtc/user_filter.hpp"

namespace tt {

void build_kernels(Arguments& arguments) {
  for (Stage& stage : arguments.preset.stack.stages) {
    const std::string file = stage.filter->file;
    if (file.empty() || stage.bypassed) continue;
    if (!arguments.allowed_kernels.contains(real_path(file)))
      throw Error(
          "the preset names {}, which is code that would run on this machine; if you trust it, pass --allow-kernels",
          file);
    const CudaStatus cuda = arguments.mode == Mode::cpu ? CudaStatus{} : probe_cuda();
    stage.rebind(build_filter(rtc::KernelSource::read(file), {cuda.usable ? cuda.capability : 0, stage.checked()}));
    try {
      for (const auto& [key, value] : stage.spare)
        stage.set(key, stage.filter->params[stage.filter->index_of(key)].parse(to_text(value)));
    } catch (const UsageError& error) {
      throw UsageError("{}: {}", stage.name, error.what());
    }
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
