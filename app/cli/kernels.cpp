#include "app/cli/kernels.hpp"

#include "kernels/target.hpp"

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
    const int without_gpu = arguments.command == Arguments::Subcommand::explain ? hopper_target.capability : 0;
    build_kernel(stage, cuda.usable ? cuda.capability : without_gpu);
  }
}

}  // namespace tt
