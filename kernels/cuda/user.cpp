// A user's kernel. Unlike any other pass it is waited for, before and after. That costs some microseconds, and is what
// puts a fault or a stall down to the right file, and brings out what it printed.
#include <array>
#include <cstdio>

#include "core/error.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/module.hpp"
#include "kernels/cuda/selectors.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/running.hpp"

namespace tt::cuda {
namespace {

using Kind = rtc::Field::Kind;

/// The pass's image for each of a `__global__` kernel's views.
std::vector<std::pair<const rtc::Field*, int*>> views_of(const KernelProgram& program, Pass& pass) {
  std::vector<std::pair<const rtc::Field*, int*>> views;
  std::size_t further = 0;
  for (const rtc::Field& field : program.fields) {
    if (is_further_image(field)) views.emplace_back(&field, &pass.inputs.at(++further));
    if (field.kind == Kind::in) views.emplace_back(&field, pass.inputs.data());
    if (field.kind == Kind::out) views.emplace_back(&field, &pass.output);
  }
  return views;
}

/// Scratch of the type and the kind of memory that a view names, if its image is not that.
std::optional<int> scratch_for(LaunchList& list, const rtc::Field& field, int image) {
  ImageDesc desc = list.desc(image);
  const bool wants_array = field.view == ViewKind::surface;
  const bool reachable = is_array(list.layout(image).backing, desc.format) == wants_array;
  if (field.view == ViewKind::texture || (reachable && desc.format.stored_like(field.format))) return std::nullopt;
  desc.format.sample = field.format.sample;
  if (!desc.format.stored_like(field.format))
    desc = desc.with_channels(field.format.channels, field.format.channels == 4 ? desc.alpha : Alpha::none);
  return list.add_scratch(desc, wants_array ? Backing::array : Backing::linear);
}

void add_copy(LaunchList& list, const Pass& pass, int from, int to) {
  Pass copy = steps_of(pass, from).writing(to);
  copy.first_lanes = list.desc(from).lanes();
  copy.cost = 0;
  select_pointwise(list, copy);
}

class UserLaunch {
 public:
  UserLaunch(const BoundLaunch& launch, int copies, Backend& backend)
      : launch_(launch),
        copies_(copies),
        backend_(backend),
        program_(*launch.as<UserCall>()->program),
        stray_(program_.target.checked ? backend_.allocate_host(sizeof(StrayAccess)) : std::make_shared<StrayAccess>()),
        arguments_(launch, static_cast<StrayAccess*>(stray_.get())) {}

  void run() {
    if (program_.target.capability == 0) throw Error("{} was compiled for the CPU", program_.file.string());
    const auto module = std::static_pointer_cast<Module>(
        program_.loaded(current_device(), [&] { return std::make_shared<Module>(program_.compiled.code); }));
    const bool global = program_.header.shape == rtc::Header::Shape::global;
    if (global) fill_views();
    if (global && program_.target.checked) {
      std::array<void*, 1> values{&arguments_.out.reader};
      module->kernel("texeltap_mark").launch(grid_of({}), {32, 8}, 0, backend_.stream(), values);
    }

    BlockSpec block = program_.header.block;
    if (!global) block = {block.width, block.height};
    const Module::Kernel kernel = module->kernel(program_.compiled.entry.c_str());
    if (block.shared_bytes > 0) kernel.allow_shared(block.shared_bytes);
    const float microseconds = launch_and_wait(kernel, block);
    program_.note(
        launch_.pass.stage,
        {microseconds, kernel.registers(), kernel.static_shared_bytes() + block.shared_bytes, kernel.local_bytes(),
         kernel.occupancy(block.width * block.height, block.shared_bytes), copies_, arguments_.stray_text()});
  }

 private:
  dim3 grid_of(const BlockSpec& block) const {
    return {static_cast<unsigned>(divide_up(arguments_.out.width, block.width * block.pixels_across)),
            static_cast<unsigned>(divide_up(arguments_.out.height, block.height * block.pixels_down))};
  }

  /// A view of the wrong kind of memory would fault, so what the program was lowered for is checked.
  void fill_views() {
    Pass pass = launch_.pass;
    for (const auto& [field, image] : views_of(program_, pass)) {
      const ImageView& view = launch_.images[*image];
      if (field->view != ViewKind::texture &&
          (field->view == ViewKind::surface ? view.surface == 0 : view.data == nullptr))
        throw Error("{} was given another kind of memory than it was planned for", program_.file.string());
    }
    arguments_.fill_views();
  }

  float launch_and_wait(const Module::Kernel& kernel, const BlockSpec& block) {
    // A `__global__` kernel has only the first of these parameters.
    std::array<void*, 3> values{arguments_.filter.data(), arguments_.images.data(), &arguments_.out.reader};
    const std::unique_ptr<Stopwatch> watch = backend_.make_stopwatch();
    for (const std::size_t mark : {0, 1}) watch->mark(mark);  // Makes its events, outside the timed part.
    backend_.finish();

    const RunningKernel running(program_.file);
    watch->mark(0);
    kernel.launch(grid_of(block), dim3(block.width, block.height), block.shared_bytes, backend_.stream(), values);
    const cudaError_t result = [&] {
      try {
        watch->mark(1);
      } catch (const Error&) {
        return cudaDeviceSynchronize();  // The kernel may have faulted already.
      }
      return cudaStreamSynchronize(backend_.stream());
    }();
    std::fflush(stdout);
    if (result != cudaSuccess) running.fail(fmt::format("faulted on the GPU ({})", cudaGetErrorString(result)));
    return watch->microseconds(1);
  }

  const BoundLaunch& launch_;
  int copies_;
  Backend& backend_;
  const KernelProgram& program_;
  std::shared_ptr<void> stray_;
  UserArguments arguments_;
};

}  // namespace

bool select_user_kernel(LaunchList& list, const Pass& pass) {
  const auto* const call = pass.as<UserCall>();
  if (call == nullptr) return false;
  Pass staged = pass;
  int copies = 0;
  if (call->program->header.shape == rtc::Header::Shape::global) {
    for (const auto& [field, image] : views_of(*call->program, staged)) {
      const std::optional<int> scratch = scratch_for(list, *field, *image);
      if (!scratch) continue;
      if (field->kind != Kind::out) add_copy(list, pass, *image, *scratch);
      *image = *scratch;
      ++copies;
    }
  }
  list.launches.push_back({.pass = staged,
                           .kernel = call->program->file.filename().string(),
                           .algorithm = Operation(copies),
                           .cost = pass.cost});
  if (staged.output != pass.output) add_copy(list, pass, staged.output, pass.output);
  return true;
}

void run_user_kernel(const Launch& launch, std::span<const ImageView> images, Backend& backend) {
  UserLaunch({launch, images, backend.time, {}}, *launch.algorithm.as<int>(), backend).run();
}

}  // namespace tt::cuda
