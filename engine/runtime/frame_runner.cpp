#include "engine/runtime/frame_runner.hpp"

#include <algorithm>
#include <ranges>

#include "core/pixels/format_table.hpp"
#include "engine/runtime/batch.hpp"

namespace tt {
namespace {

bool is_table(const NamedFrame& input) { return input.name.starts_with(file_input("")); }

/// Of `rows` rows of each picture, if that is not 0.
std::vector<InputDesc> descs_of(std::span<const NamedFrame> inputs, int rows = 0) {
  std::vector<InputDesc> descs;
  for (const NamedFrame& input : inputs) {
    descs.push_back({input.name, input.frame.desc});
    if (rows > 0 && !is_table(input)) descs.back().desc.height = rows;
  }
  return descs;
}

/// At most what the pool comes to hold: the images, and a second result.
long long bytes_needed(const Program& plan) { return plan.memory() + plan.result.byte_size(); }

int reach_of(const Stage& stage) {
  if (stage.bypassed) return 0;
  return stage.filter->reach ? stage.filter->reach(stage.values) : whole_reach;
}

Overlap overlap_of(const NamedFrame& input, const Frame& out) {
  return input.dynamic ? Batch{input.frame}.overlap_with({out}) : Overlap::none;
}

void check_fit(const ImageDesc& result, const ImageDesc& out) {
  if (!result.same_size(out) || result.format.channels != out.format.channels)
    throw UsageError("the result is {}, and the image for it {}", name_of(result), name_of(out));
}

[[noreturn]] void refuse_budget(long long budget, long long needed, std::string_view why) {
  throw UsageError("a scratch budget of {} bytes is too small: it needs {}, {}", budget, needed, why);
}

}  // namespace

void FrameRunner::prepare(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth) {
  processor_.plan(stack, descs_of(inputs), {.depth = depth});
}

std::shared_ptr<Image> FrameRunner::result_of(const Stack& stack, std::span<const NamedFrame> inputs, Sample depth) {
  processor_.move_to(++serial_, time);
  const Program& plan = processor_.plan(stack, descs_of(inputs), {.depth = depth});
  std::shared_ptr<Image> result = backend().acquire(plan.result);
  processor_.run(plan, load(plan, inputs).views, result->view);
  refuse_findings(stack);
  return result;
}

void FrameRunner::run(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget) {
  processor_.move_to(++serial_, time);
  const Program& plan = processor_.plan(stack, descs_of(inputs), {.depth = out.desc.format.sample});
  if (budget <= 0 || bytes_needed(plan) <= budget) {
    clear_pool_for(stack, plan, budget);
    run_whole(stack, inputs, out);
    return;
  }
  const auto wide =
      std::ranges::find_if(stack.stages, [](const Stage& stage) { return reach_of(stage) >= whole_reach; });
  if (wide != stack.stages.end())
    refuse_budget(budget, bytes_needed(plan), fmt::format("as {} cannot run in strips", wide->name));
  for (const NamedFrame& input : inputs) {
    if (!is_table(input) && (!input.frame.desc.same_size(out.desc) || overlap_of(input, out) == Overlap::partial))
      refuse_budget(budget, bytes_needed(plan),
                    fmt::format("as {} has another size than the result, or partly overlaps it", input.name));
  }
  run_in_strips(stack, inputs, out, budget);
}

void FrameRunner::run_whole(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out) {
  const Program& plan = processor_.plan(stack, descs_of(inputs), {.depth = out.desc.format.sample});
  // A lone pointwise pass reads each pixel before it writes it.
  const Overlap harmless = plan.passes.size() == 1 && plan.passes[0].pointwise() ? Overlap::same : Overlap::none;
  const bool direct =
      std::ranges::all_of(inputs, [&](const NamedFrame& input) { return overlap_of(input, out) <= harmless; });
  const Loaded loaded = load(plan, inputs);
  const std::shared_ptr<Image> borrowed = direct ? borrow(out) : nullptr;
  const std::shared_ptr<Image> result = borrowed ? borrowed : backend().acquire(plan.result);
  processor_.run(plan, loaded.views, result->view);
  refuse_findings(stack);
  if (!borrowed) backend().pack(result, 0, out);
}

// All strips have one height, so that they share a plan and its images. A strip's rows are written only once the next
// has been read, which makes working in place safe.
void FrameRunner::run_in_strips(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out,
                                long long budget) {
  const int height = out.desc.height;
  int reach = 0;
  for (const Stage& stage : stack.stages) reach += reach_of(stage);
  reach += reach % 2;  // Strips start at even rows, for 4:2:0.
  const auto needed = [&](int rows) {
    return bytes_needed(
        lower(make_graph(stack, descs_of(inputs, rows), {.depth = out.desc.format.sample}), processor_.target));
  };
  const int least = std::min(3 * reach + 2 + height % 2, height);
  if (needed(least) > budget) refuse_budget(budget, needed(least), "even in strips");
  int rows = least;
  for (int more = max_side; more >= 2; more /= 2)
    rows += rows + more < height && needed(rows + more) <= budget ? more : 0;

  const Program& plan = processor_.plan(stack, descs_of(inputs, rows), {.depth = out.desc.format.sample});
  clear_pool_for(stack, plan, budget);
  std::function<void()> write_last = [] {};
  for (int done = 0; done < height;) {
    const int top = std::clamp(done - reach, 0, height - rows);
    const int end = top + rows == height ? height : (top + rows - reach) / 2 * 2;
    std::vector strip(inputs.begin(), inputs.end());
    for (NamedFrame& input : strip) {
      if (!is_table(input)) input = {input.name, input.frame.rows(top, rows), true};
    }
    const std::shared_ptr<Image> result = backend().acquire(plan.result);
    processor_.run(plan, load(plan, strip).views, result->view);
    refuse_findings(stack);
    write_last();
    write_last = [=, this] { backend().pack(result, done - top, out.rows(done, end - done)); };
    done = end;
  }
  write_last();
}

void FrameRunner::run_on_surface(const Stack& stack, std::span<const NamedFrame> inputs, const ImageView& surface,
                                 bool bottom_up, long long budget) {
  const auto ignores_place = [](const Stage& stage) { return reach_of(stage) == 0; };
  const bool turns = bottom_up && !(std::ranges::all_of(stack.stages, ignores_place) &&
                                    std::ranges::all_of(inputs.subspan(1), is_table));
  processor_.move_to(++serial_, time);
  std::vector<InputDesc> descs = descs_of(inputs);
  descs[0].layout.backing = turns ? Backing::fastest : Backing::array;
  const Program& plan = processor_.plan(stack, descs, {.depth = surface.desc.format.sample, .in_place = true});
  check_fit(plan.result, surface.desc);
  if (budget > 0 && bytes_needed(plan) > budget)
    refuse_budget(budget, bytes_needed(plan), "as only a buffer runs in strips, and no texture");
  clear_pool_for(stack, plan, budget);
  Loaded loaded = load(plan, inputs, 1);
  const std::shared_ptr<Image> upright = turns ? backend().acquire(surface.desc) : nullptr;
  loaded.views[0] = turns ? upright->view : surface;
  if (turns) flip(surface, upright->view);
  processor_.run(plan, loaded.views, loaded.views[0]);
  refuse_findings(stack);
  if (turns) flip(upright->view, surface);
}

FrameRunner::Loaded FrameRunner::load(const Program& plan, std::span<const NamedFrame> inputs, std::size_t first) {
  Loaded loaded{{inputs.size(), nullptr}, std::vector<ImageView>(inputs.size())};
  std::vector<std::shared_ptr<Image>> still;
  for (std::size_t i = first; i < inputs.size(); ++i) {
    if (!plan.reads_input(i)) continue;
    const Frame& frame = inputs[i].frame;
    std::shared_ptr<Image>& image = loaded.held[i];
    image = inputs[i].dynamic ? borrow(frame) : still.emplace_back(uploaded(frame));
    if (!image) image = backend().upload(frame);
    loaded.views[i] = image->view;
  }
  last_still_ = std::move(still);
  return loaded;
}

// The pool holds an image for as long as it may lend it again, so what is kept here is a holder of our own.
std::shared_ptr<Image> FrameRunner::uploaded(const Frame& frame) {
  std::erase_if(still_, [](const auto& entry) { return entry.second.expired(); });
  if (std::shared_ptr<Image> known = still_[frame.content].lock()) return known;
  const auto holder = std::make_shared<std::shared_ptr<Image>>(backend().upload(frame));
  std::shared_ptr<Image> image(holder, holder->get());
  still_[frame.content] = image;
  return image;
}

// Programs are lowered for images from the pool, and a kernel file's views tell an array from linear memory.
std::shared_ptr<Image> FrameRunner::borrow(const Frame& frame) {
  const bool pool_gives_array = backend().target().capability > 0 && is_array(Backing::fastest, frame.desc.format);
  return pool_gives_array && processor_.program().has_user_kernels() ? nullptr : backend().borrow(frame);
}

void FrameRunner::flip(const ImageView& from, const ImageView& to) {
  static const Stack stack = parse_stack({"flip:axis=vertical"});
  const ImageDesc data = from.desc.with_channels(from.desc.format.channels);
  const Program program =
      lower(make_graph(stack, std::array{InputDesc{std::string(source_name), data}}), backend().target());
  std::vector<ImageView> views(program.images.size(), to.as(data));
  views[0] = from.as(data);
  backend().run(program.launches.at(0), views, {});
}

/// What the pool holds of other work is freed first. That waits, so it is not done while the work stays the same.
void FrameRunner::clear_pool_for(const Stack& stack, const Program& plan, long long budget) {
  std::pair<Stack, std::vector<ImageDesc>> work;
  if (budget > 0) work.first = stack;
  for (const GraphImage& image : plan.images) work.second.push_back(image.desc);
  if (std::exchange(last_work_, work) != work && budget > 0) backend().trim(0);
}

}  // namespace tt
