#include "engine/runtime/frame_runner.hpp"

#include <algorithm>
#include <ranges>

#include "core/format_table.hpp"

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

Plan plan_of(const Stack& stack, std::span<const InputDesc> inputs, std::optional<Sample> depth) {
  return make_plan(stack, inputs, {.depth = depth}, [](ContentId) { return false; });
}

/// At most what the pool comes to hold: each image, a second result, and two that a kernel may take for itself.
long long bytes_needed(const Plan& plan) {
  long long bytes = plan.result.byte_size();
  long long largest = 0;
  for (const PlannedImage& image : plan.images) {
    if (image.place != PlannedImage::Place::unused && image.place != PlannedImage::Place::in_place)
      bytes += image.desc.byte_size();
    largest = std::max(largest, image.desc.with_sample(Sample::f32).byte_size());
  }
  return bytes + (std::ranges::all_of(plan.passes, &Pass::pointwise) ? 0 : 2 * largest);
}

int reach_of(const Stage& stage) {
  if (stage.bypassed) return 0;
  return stage.filter->reach ? stage.filter->reach(stage.values) : whole_reach;
}

std::pair<const unsigned char*, const unsigned char*> bounds_of(const Frame& frame) {
  std::pair<const unsigned char*, const unsigned char*> bounds{frame.planes[0].first, frame.planes[0].first};
  for (const Plane& plane : std::span(frame.planes).first(frame.desc.format.channels)) {
    for (int corner = 0; corner < 4; ++corner) {
      const unsigned char* const sample =
          plane.at(corner % 2 * (frame.desc.width - 1), corner / 2 * (frame.desc.height - 1));
      bounds = {std::min(bounds.first, sample), std::max(bounds.second, sample)};
    }
  }
  return bounds;
}

bool may_overlap(const Frame& a, const Frame& b) {
  return bounds_of(a).first <= bounds_of(b).second && bounds_of(b).first <= bounds_of(a).second;
}

bool same_memory(const Frame& a, const Frame& b) {
  const auto place = [](const Plane& plane) { return std::tie(plane.first, plane.x_stride, plane.y_stride); };
  return a.desc.format == b.desc.format && !a.converts() && std::ranges::equal(a.planes, b.planes, {}, place, place);
}

void check_fit(const ImageDesc& result, const ImageDesc& out) {
  if (!result.same_size(out) || result.format.channels != out.format.channels)
    throw UsageError("the result is {}, and the image for it {}", name_of(result), name_of(out));
}

[[noreturn]] void refuse_budget(long long budget, long long needed, std::string_view why) {
  throw UsageError("a scratch budget of {} bytes is too small: it needs {}, {}", budget, needed, why);
}

}  // namespace

ImageDesc FrameRunner::result_of(const Stack& stack, std::span<const NamedFrame> inputs) {
  return plan_of(stack, descs_of(inputs), {}).result;
}

void FrameRunner::run(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out, long long budget) {
  if (out.converts()) throw UsageError("a result is written as u8, u16, f16 or f32, and not as YUV or another type");
  processor_.move_to(++serial_);
  const Plan& plan = processor_.plan(stack, descs_of(inputs), {.depth = out.desc.format.sample});
  check_fit(plan.result, out.desc);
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
    if (!is_table(input) &&
        (!input.frame.desc.same_size(out.desc) || (may_overlap(input.frame, out) && !same_memory(input.frame, out))))
      refuse_budget(budget, bytes_needed(plan),
                    fmt::format("as {} has another size than the result, or partly overlaps it", input.name));
  }
  run_in_strips(stack, inputs, out, budget);
}

void FrameRunner::run_whole(const Stack& stack, std::span<const NamedFrame> inputs, const Frame& out) {
  const auto overlaps = [&](const NamedFrame& input) { return may_overlap(input.frame, out); };
  const bool in_place = same_memory(inputs[0].frame, out) && std::ranges::count_if(inputs, overlaps) == 1;
  const Plan& plan = processor_.plan(stack, descs_of(inputs), {.depth = out.desc.format.sample});
  // A lone pointwise pass reads each pixel before it writes it.
  const bool direct =
      std::ranges::none_of(inputs, overlaps) || (in_place && plan.passes.size() == 1 && plan.passes[0].pointwise());
  const Loaded loaded = load(plan, inputs);
  const std::shared_ptr<Image> borrowed = direct ? backend().borrow(out) : nullptr;
  const std::shared_ptr<Image> result = borrowed ? borrowed : backend().acquire(plan.result);
  processor_.run(plan, loaded.views, result->view);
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
    return bytes_needed(plan_of(stack, descs_of(inputs, rows), out.desc.format.sample));
  };
  const int least = std::min(3 * reach + 2 + height % 2, height);
  if (needed(least) > budget) refuse_budget(budget, needed(least), "even in strips");
  int rows = least;
  for (int more = max_side; more >= 2; more /= 2)
    rows += rows + more < height && needed(rows + more) <= budget ? more : 0;

  const Plan& plan = processor_.plan(stack, descs_of(inputs, rows), {.depth = out.desc.format.sample});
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
  processor_.move_to(++serial_);
  const Plan& plan = processor_.plan(stack, descs_of(inputs), {.depth = surface.desc.format.sample, .in_place = true});
  check_fit(plan.result, surface.desc);
  if (budget > 0 && bytes_needed(plan) > budget)
    refuse_budget(budget, bytes_needed(plan), "as only a buffer runs in strips, and no texture");
  clear_pool_for(stack, plan, budget);
  Loaded loaded = load(plan, inputs, 1);
  const std::shared_ptr<Image> upright = turns ? backend().acquire(surface.desc) : nullptr;
  loaded.views[0] = turns ? upright->view : surface;
  if (turns) flip(surface, upright->view);
  processor_.run(plan, loaded.views, loaded.views[0]);
  if (turns) flip(upright->view, surface);
}

FrameRunner::Loaded FrameRunner::load(const Plan& plan, std::span<const NamedFrame> inputs, std::size_t first) {
  std::erase_if(still_, [&](const auto& entry) {
    return std::ranges::none_of(inputs, [&](const NamedFrame& input) { return input.frame.content == entry.first; });
  });
  Loaded loaded{{inputs.size(), nullptr}, std::vector<ImageView>(inputs.size())};
  for (std::size_t i = first; i < inputs.size(); ++i) {
    if (!plan.reads_input(i)) continue;
    const Frame& frame = inputs[i].frame;
    std::shared_ptr<Image>& image = inputs[i].moving ? loaded.held[i] : still_[frame.content];
    if (!image) image = backend().borrow(frame);
    if (!image) image = backend().upload(frame);
    loaded.views[i] = image->view;
  }
  return loaded;
}

void FrameRunner::flip(const ImageView& from, const ImageView& to) {
  const ImageDesc data = from.desc.with_channels(from.desc.format.channels);
  PassList list;
  list.add(Flip{Flip::Axis::vertical}, list.add_image(data));
  backend().run(list.passes[0], std::array{from.as(data), to.as(data)}, {});
}

/// What the pool holds of other work is freed first. That waits, so it is not done while the work stays the same.
void FrameRunner::clear_pool_for(const Stack& stack, const Plan& plan, long long budget) {
  std::pair<Stack, std::vector<ImageDesc>> work;
  if (budget > 0) work.first = stack;
  for (const PlannedImage& image : plan.images) work.second.push_back(image.desc);
  if (std::exchange(last_work_, work) != work && budget > 0) backend().trim(0);
}

}  // namespace tt
