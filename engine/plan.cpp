// The planner's second half: passes are dropped, fused and given memory.
#include "engine/plan.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "engine/expand.hpp"

namespace tt {
namespace {

using Place = PlannedImage::Place;

template <class Visit>
void visit_reads(const Pass& pass, Visit visit) {
  for (const int image : pass.inputs) visit(image);
  for (const int image : pass.step_inputs) visit(image);
}

/// Walks back from the result, and keeps the passes whose output is needed and is not in the cache.
void drop_needless_passes(Plan& plan, const std::function<bool(ContentId)>& is_cached) {
  std::vector<Pass> kept;
  for (Pass& pass : std::views::reverse(plan.passes)) {
    PlannedImage& output = plan.images[pass.output];
    if (output.place == Place::unused) continue;
    if (output.key != moving_content && is_cached(output.key)) {
      output.place = Place::cached;
      continue;
    }
    visit_reads(pass, [&](int image) {
      if (plan.images[image].place == Place::unused) plan.images[image].place = Place::scratch;
    });
    kept.push_back(std::move(pass));
  }
  plan.passes.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

bool can_fuse(const Plan& plan, const Pass& first, const Pass& second) {
  // A launch that gathers from the source must not overwrite it.
  const bool gathers_source = !first.pointwise() && std::ranges::count(first.inputs, 0) > 0;
  if (gathers_source && plan.in_place && plan.images[second.output].place == Place::result) return false;
  const PlannedImage& between = plan.images[first.output];
  return second.pointwise() && between.place == Place::scratch &&
         first.steps.size() + second.steps.size() <= Step::max_steps &&
         first.step_inputs.size() + second.step_inputs.size() <= Step::max_inputs;
}

Pass fused(Pass first, const Pass& second) {
  for (Step step : second.steps) {
    step.first_input = static_cast<short>(step.first_input + first.step_inputs.size());
    first.steps.push_back(step);
  }
  first.step_inputs.insert(first.step_inputs.end(), second.step_inputs.begin(), second.step_inputs.end());
  first.output = second.output;
  return first;
}

/// A pointwise pass joins the one that makes its input, if nothing else reads or wants that image. The pair runs at the
/// later one's turn, when all that both read is there.
void fuse_passes(Plan& plan) {
  std::vector<int> readers(plan.images.size());
  std::set<int> stages;
  for (const Pass& pass : plan.passes) {
    visit_reads(pass, [&](int image) { ++readers[image]; });
    stages.insert(pass.stage);
  }
  std::vector<Pass> done;
  for (Pass& pass : plan.passes) {
    const auto maker = std::ranges::find(done, pass.inputs[0], &Pass::output);
    if (maker != done.end() && readers[maker->output] == 1 && can_fuse(plan, *maker, pass)) {
      plan.images[maker->output].place = Place::unused;
      pass = fused(std::move(*maker), pass);
      done.erase(maker);
    }
    done.push_back(std::move(pass));
  }
  plan.passes = std::move(done);
  stages.erase(-1);
  for (const Pass& pass : plan.passes) stages.erase(pass.stage);
  plan.fused_stages.assign(stages.begin(), stages.end());
}

void assign_memory(Plan& plan) {
  for (int number = 0; const Pass& pass : plan.passes) {
    visit_reads(pass, [&](int image) { plan.images[image].last_reader = number; });
    ++number;
  }
  for (int number = 0; const Pass& pass : plan.passes) {
    const PlannedImage& input = plan.images[pass.inputs[0]];
    PlannedImage& output = plan.images[pass.output];
    const bool expendable =
        (input.place == Place::scratch || input.place == Place::in_place) && input.last_reader == number;
    if (pass.pointwise() && expendable && output.place == Place::scratch && output.desc.stored_like(input.desc)) {
      output.place = Place::in_place;
      output.index = pass.inputs[0];
    }
    ++number;
  }
}

}  // namespace

double Plan::cost() const {
  double sum = 0;
  for (const Pass& pass : passes) sum += pass.cost;
  return sum;
}

long long Plan::memory() const {
  const auto is_lasting = [](const PlannedImage& image) {
    return image.place == Place::input || image.place == Place::result;
  };
  long long held = 0;
  for (const PlannedImage& image : images)
    held += is_lasting(image) || image.place == Place::cached ? image.desc.byte_size() : 0;
  long long most = held;
  for (int number = 0; const Pass& pass : passes) {
    const PlannedImage& output = images[pass.output];
    const long long made = is_lasting(output) ? 0 : output.desc.byte_size();
    most = std::max(most, held + (output.place == Place::in_place ? 0 : made));
    held += made;
    for (const PlannedImage& image : images)
      held -= image.last_reader == number && !is_lasting(image) ? image.desc.byte_size() : 0;
    ++number;
  }
  return most;
}

Plan make_plan(const Stack& stack, std::span<const InputDesc> inputs, const Wants& wants,
               const std::function<bool(ContentId)>& is_cached) {
  Expansion expansion = expand(stack, inputs, wants.edited_stage);
  const ImageDesc source = inputs[0].desc;
  // Rounding to the result's type is a pass of its own until fusion takes it away.
  const int result =
      expansion.list.copy(expansion.last_image, wants.depth.value_or(expansion.samples[expansion.last_image]));
  expansion.keys.push_back(moving_content);

  Plan plan{.passes = std::move(expansion.list.passes), .result = expansion.list.desc(result)};
  plan.in_place = wants.in_place && plan.result.stored_like(source);
  for (const Stage& stage : stack.stages) plan.stage_names.push_back(stage.name);
  for (int image = 0; image <= result; ++image) {
    const Place place = image < std::ssize(inputs) ? Place::input : Place::unused;
    plan.images.push_back({expansion.list.desc(image), place, image, expansion.keys[image]});
  }
  plan.images[result].place = Place::result;
  for (const auto& [stage, image] : expansion.remembered)
    plan.images[image] = {plan.images[image].desc, Place::to_history, stage};
  if (plan.in_place && expansion.last_image == 0) plan.passes.clear();

  drop_needless_passes(plan, is_cached);
  for (const int image : expansion.edited_inputs) {
    PlannedImage& wanted = plan.images[image];
    if (wanted.place == Place::scratch && wanted.key != moving_content) wanted.place = Place::to_cache;
  }
  fuse_passes(plan);
  assign_memory(plan);
  return plan;
}

}  // namespace tt
