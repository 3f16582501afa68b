#include "engine/mode.hpp"

#include "core/error.hpp"

namespace tt {

std::string ModeChoice::notice() const {
  if (!fallback) return {};
  return fmt::format("using {} mode: {}. Remedy: {}.", name_of(mode), fallback->cause, fallback->remedy);
}

ModeChoice choose_mode(std::optional<Mode> asked, const CudaStatus& cuda,
                       const std::function<std::optional<SetupError>()>& probe_interop) {
  if (asked == Mode::cpu) return {Mode::cpu};
  ModeChoice choice{Mode::cpu, cuda.setup_error};
  if (cuda.usable && asked == Mode::cuda_copy) return {Mode::cuda_copy};
  if (cuda.usable) {
    choice.fallback = probe_interop();
    choice.mode = choice.fallback ? Mode::cuda_copy : Mode::cuda_interop;
  }
  if (asked && choice.fallback) {
    throw Error("{} mode cannot be used: {}. Remedy: {}.", name_of(*asked), choice.fallback->cause,
                choice.fallback->remedy);
  }
  return choice;
}

std::unique_ptr<Backend> make_backend(Mode mode) {
  return mode == Mode::cpu ? make_cpu_backend() : make_cuda_backend();
}

}  // namespace tt
