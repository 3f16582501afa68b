// A user's pointwise filter or gather, from a shared library.
#include <dlfcn.h>

#include <cstdio>

#include "core/error.hpp"
#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"
#include "kernels/pass.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/running.hpp"

namespace tt::cpu {
namespace {

constexpr int prints_for_each_run = 1000;

// As in kernels/sdk/after.hpp.
using Row = void(const void* filter, const ViewData* images, int y, int width, Lanes lanes, Rgba* row);
using AllowPrints = void(int count);

/// Loading runs the library's own start-up code.
std::shared_ptr<void> load(const KernelProgram& program, RunningKernel& running) {
  const rtc::ScratchFolder scratch;
  const Path file = scratch.add("kernel.so", program.compiled.code);
  const RunningKernel::OnThisThread inside(running);
  void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw Error("cannot load the code of {}: {}", program.file.string(), dlerror());
  return {library, dlclose};
}

void run(const BoundLaunch& launch) {
  OutOfBoundsAccess out_of_bounds{};
  const UserArguments arguments(launch, &out_of_bounds);
  const KernelProgram& program = *arguments.call.program;
  if (program.target.capability != 0) throw Error("{} was compiled for a GPU", program.file.string());
  RunningKernel running(program.file);
  const std::shared_ptr<void> library = program.loaded(0, [&] { return load(program, running); });
  auto* const row = reinterpret_cast<Row*>(dlsym(library.get(), "texeltap_row"));
  reinterpret_cast<AllowPrints*>(dlsym(library.get(), "texeltap_allow_prints"))(prints_for_each_run);

  const ImageDesc& desc = launch.out.view.desc;
  const auto started = std::chrono::steady_clock::now();
  in_parallel(launch, desc.height, desc.width, [&](int y, std::span<Rgba> pixels) {
    const RunningKernel::OnThisThread inside(running);
    row(arguments.filter.data(), arguments.images.data(), y, desc.width, launch.out.lanes, pixels.data());
    write_row(launch.out, 0, y, pixels);
  });
  const std::chrono::duration<float, std::micro> time = std::chrono::steady_clock::now() - started;
  std::fflush(stdout);
  if (!launch.stop.stop_requested())
    program.note(launch.pass.stage, {.microseconds = time.count(), .finding = arguments.out_of_bounds_message()});
}

}  // namespace

const Kernel user_rows{"user_rows", is<UserCall>, run, true};

}  // namespace tt::cpu
