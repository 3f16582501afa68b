// Selecting any user's kernel, and running those whose struct describes them.
#include "core/error.hpp"
#include "kernels/cuda/launcher.hpp"
#include "kernels/cuda/selectors.hpp"
#include "kernels/cuda/user/kernel_run.hpp"
#include "kernels/cuda/user/own_memory.hpp"
#include "kernels/cuda/user/plain.hpp"
#include "kernels/cuda/user/staging.hpp"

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

template <class Value>
std::vector<unsigned char> bytes_of_values(std::span<const Value> values) {
  const auto* const first = reinterpret_cast<const unsigned char*>(values.data());
  return {first, first + values.size_bytes()};
}

ptx::Grant grant_for(std::string name, const ImageView& view, bool writable) {
  const long long size = view.data != nullptr ? view.pitch * (view.desc.height - 1) + view.desc.row_size() : 0;
  return {std::move(name),
          reinterpret_cast<std::uint64_t>(view.data),
          static_cast<std::uint64_t>(size),
          writable,
          view.texture,
          view.surface,
          static_cast<std::uint32_t>(view.desc.row_size()),
          static_cast<std::uint32_t>(view.desc.height)};
}

class DescribedLaunch {
 public:
  DescribedLaunch(const BoundLaunch& launch, Backend& backend)
      : launch_(launch),
        program_(*launch.as<UserCall>()->program),
        out_of_bounds_(program_.target.checked ? backend.allocate_host(sizeof(OutOfBoundsAccess))
                                               : std::make_shared<OutOfBoundsAccess>()),
        arguments_(launch, static_cast<OutOfBoundsAccess*>(out_of_bounds_.get())),
        own_(launch, arguments_, backend),
        run_(program_, backend) {}

  KernelReport run() {
    grant_memory();
    const bool global = program_.header.shape == rtc::Header::Shape::global;
    if (global) fill_views();
    if (global && program_.target.checked) run_.launch("texeltap_mark", grid_of({}), {32, 8}, 0, {out_bytes()}, false);
    for (int pass = 0; pass < program_.header.pass_count; ++pass) run_pass(pass, global);
    KernelReport report = run_.finish();
    own_.keep();
    if (report.finding.empty()) report.finding = arguments_.out_of_bounds_message();
    return report;
  }

 private:
  void grant_memory() {
    run_.grants = {grant_for("its result", arguments_.out.reader.view, true)};
    for (std::size_t i = 0; i < arguments_.images.size(); ++i)
      run_.grants.push_back(grant_for(arguments_.call.names[i], arguments_.images[i].reader.view, false));
    std::ranges::move(own_.grants(), std::back_inserter(run_.grants));
    if (program_.target.checked)
      run_.grants.push_back(
          {"the report", reinterpret_cast<std::uint64_t>(out_of_bounds_.get()), sizeof(OutOfBoundsAccess), true});
  }

  void run_pass(int number, bool global) {
    const rtc::Header::Pass& pass = program_.header.passes[number];
    BlockSpec block = pass.block.width > 0 ? pass.block : program_.header.block;
    if (!global) block = {block.width, block.height};
    const int count = arguments_.call.launches.at(number);
    for (int index = 0; index < count; ++index) {
      own_.put_views();
      if (const rtc::Field* const iteration = program_.field(Kind::iteration))
        UserCall::put(arguments_.filter, *iteration, Iteration{index, count});
      std::vector<std::vector<unsigned char>> values{arguments_.filter};
      if (!global) values.insert(values.end(), {bytes_of_values<ViewData>(arguments_.images), out_bytes()});
      run_.launch(program_.entries.at(number), pass.blocks > 0 ? dim3(pass.blocks) : grid_of(block),
                  dim3(block.width, block.height), block.shared_bytes, std::move(values));
      if (pass.swaps) own_.swap();
    }
  }

  std::vector<unsigned char> out_bytes() const { return bytes_of_values<Reader>({&arguments_.out.reader, 1}); }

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

  const BoundLaunch& launch_;
  const KernelProgram& program_;
  std::shared_ptr<void> out_of_bounds_;
  UserArguments arguments_;
  OwnMemoryOnDevice own_;
  KernelRun run_;
};

}  // namespace

bool select_user_kernel(LaunchList& list, const Pass& pass) {
  const auto* const call = pass.as<UserCall>();
  if (call == nullptr) return false;
  Pass staged = pass;
  int copies = 0;
  if (call->program->header.shape == rtc::Header::Shape::global && !call->saves) {
    for (const auto& [field, image] : views_of(*call->program, staged)) {
      const std::optional<int> scratch = scratch_for(list, *field, *image);
      if (!scratch) continue;
      if (field->kind != Kind::out) add_copy(list, pass, *image, *scratch);
      *image = *scratch;
      ++copies;
    }
  }
  list.launches.push_back({.pass = staged,
                           .kernel = call->saves ? "keep_memory" : call->program->file.filename().string(),
                           .algorithm = Operation(copies),
                           .cost = pass.cost});
  if (staged.output != pass.output) add_copy(list, pass, staged.output, pass.output);
  return true;
}

void run_user_kernel(const Launch& launch, std::span<const ImageView> images, Backend& backend) {
  const BoundLaunch bound(launch, images, backend.time, {});
  const UserCall& call = *bound.as<UserCall>();
  if (call.saves) {
    copy_bits(std::exchange(*call.kept, nullptr)->view, bound.out.view, backend.stream());
    return;
  }
  KernelReport report = call.plain ? run_plain_kernel(bound, backend) : DescribedLaunch(bound, backend).run();
  report.copies = *launch.algorithm.as<int>();
  call.program->note(launch.pass.stage, report);
}

}  // namespace tt::cuda
