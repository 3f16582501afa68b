// A user's kernel. Unlike any other pass it is waited for, before and after. That costs some microseconds, and is what
// puts a fault or a stall down to the right file, and brings out what it printed.
#include <array>
#include <cstdio>

#include "core/error.hpp"
#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/module.hpp"
#include "kernels/pass.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/running.hpp"

namespace tt::cuda {
namespace {

using Kind = rtc::Field::Kind;

class UserLaunch {
 public:
  explicit UserLaunch(const Launch& launch)
      : launch_(launch),
        backend_(*launch.backend),
        program_(*launch.as<UserCall>()->program),
        stray_(program_.target.checked ? backend_.allocate_host(sizeof(StrayAccess)) : std::make_shared<StrayAccess>()),
        arguments_(launch, static_cast<StrayAccess*>(stray_.get())) {}

  void run() {
    if (program_.target.capability == 0) throw Error("{} was compiled for the CPU", program_.file.string());
    const auto module = std::static_pointer_cast<Module>(
        program_.loaded(current_device(), [&] { return std::make_shared<Module>(program_.compiled.code); }));
    const bool global = program_.header.shape == rtc::Header::Shape::global;
    const bool stages_result = global && bind_views();
    if (global && program_.target.checked) {
      std::array<void*, 1> values{&arguments_.out.reader};
      module->kernel("texeltap_mark").start(grid_of({}), {32, 8}, 0, backend_.stream(), values);
    }

    BlockSpec block = program_.header.block;
    if (!global) block = {block.width, block.height};
    const Module::Kernel kernel = module->kernel(program_.compiled.entry.c_str());
    if (block.shared_bytes > 0) kernel.allow_shared(block.shared_bytes);
    const float microseconds = start_and_wait(kernel, block);
    if (stages_result) copy(arguments_.out.reader, launch_.out);
    program_.note(launch_.pass->stage,
                  {microseconds, kernel.registers(), kernel.static_shared_bytes() + block.shared_bytes,
                   kernel.local_bytes(), kernel.occupancy(block.width * block.height, block.shared_bytes),
                   static_cast<int>(staged_.size()), arguments_.stray_text()});
  }

 private:
  dim3 grid_of(const BlockSpec& block) const {
    return {static_cast<unsigned>(divide_up(arguments_.out.width, block.width * block.pixels_across)),
            static_cast<unsigned>(divide_up(arguments_.out.height, block.height * block.pixels_down))};
  }

  void copy(const Reader& from, const Writer& to) const {
    const std::any no_gather;
    Launch pointwise = launch_;
    pointwise.gather = &no_gather;
    pointwise.in.readers[0] = from;
    pointwise.out = to;
    pointwise_quads.run(pointwise);
  }

  /// Points `view` at scratch if its image is not stored as `field` says, and returns whether it did.
  bool stage(ViewData& view, const rtc::Field& field, ImageDesc desc) {
    const ImageView& image = view.reader.view;
    const bool reachable = field.view == ViewKind::surface ? image.surface != 0 : image.data != nullptr;
    if (field.view == ViewKind::texture || (reachable && image.desc.format.stored_like(field.format))) return false;
    desc.format.sample = field.format.sample;
    if (!desc.format.stored_like(field.format))
      desc = desc.with_channels(field.format.channels, field.format.channels == 4 ? desc.alpha : Alpha::none);
    staged_.push_back(backend_.acquire(desc, field.view == ViewKind::surface ? Backing::array : Backing::linear));
    view.reader = {staged_.back()->view, desc.lanes(), view.reader.border};
    return true;
  }

  /// Returns whether the result goes through scratch.
  bool bind_views() {
    std::size_t image = 0;
    bool stages_result = false;
    for (const rtc::Field& field : program_.fields) {
      // The result of a fused rounding has another type than `out`, but the same channels.
      if (field.kind == Kind::out) stages_result = stage(arguments_.out, field, launch_.out.view.desc);
      if (field.kind != Kind::in && !is_further_image(field)) continue;
      ViewData& view = arguments_.images.at(field.kind == Kind::in ? 0 : ++image);
      const Reader before = view.reader;
      if (!stage(view, field, before.view.desc)) continue;
      Writer to;
      to.view = view.reader.view;
      to.lanes = view.reader.lanes;
      to.first_lanes = before.lanes;
      copy(before, to);
    }
    arguments_.fill_views();
    return stages_result;
  }

  float start_and_wait(const Module::Kernel& kernel, const BlockSpec& block) {
    // A `__global__` kernel has only the first of these parameters.
    std::array<void*, 3> values{arguments_.filter.data(), arguments_.images.data(), &arguments_.out.reader};
    const std::unique_ptr<Stopwatch> watch = backend_.make_stopwatch();
    for (const std::size_t mark : {0, 1}) watch->mark(mark);  // Makes its events, outside the timed part.
    backend_.finish();

    const RunningKernel running(program_.file);
    watch->mark(0);
    kernel.start(grid_of(block), dim3(block.width, block.height), block.shared_bytes, backend_.stream(), values);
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

  const Launch& launch_;
  Backend& backend_;
  const KernelProgram& program_;
  std::shared_ptr<void> stray_;
  UserArguments arguments_;
  std::vector<std::shared_ptr<Image>> staged_;
};

}  // namespace

const TunedKernel user_kernel{is<UserCall>, [](const Launch& launch) { UserLaunch(launch).run(); }, true};

}  // namespace tt::cuda
