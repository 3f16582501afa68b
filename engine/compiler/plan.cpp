// The planner's second half: passes are dropped, fused and given memory.
#include "engine/compiler/plan.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "engine/graph/plan_measures.hpp"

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
  return second.pointwise() && between.place == Place::scratch && (first.takes_steps || second.steps.empty()) &&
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
  if (second.stage > std::max(first.stage, first.fused_stages.empty() ? -1 : first.fused_stages.back()))
    first.fused_stages.push_back(second.stage);
  return first;
}

/// A pointwise pass joins the one that makes its input, if nothing else reads or wants that image. The pair runs at the
/// later one's turn, when all that both read is there.
void fuse_passes(Plan& plan) {
  std::vector<int> readers(plan.images.size());
  for (const Pass& pass : plan.passes) visit_reads(pass, [&](int image) { ++readers[image]; });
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

/// "bloom 3/3 + tonemap", for a stage's last pass with a later stage in it.
void name_passes(Plan& plan) {
  const auto of_stage = [](auto passes, int stage) { return std::ranges::count(passes, stage, &Pass::stage); };
  for (const Pass& pass : plan.passes) {
    std::string& name = plan.pass_names.emplace_back(pass.purpose != nullptr ? pass.purpose : "store the result");
    if (pass.stage < 0) continue;
    name = plan.stage_names[pass.stage];
    if (const auto count = of_stage(std::span(plan.passes), pass.stage); count > 1)
      name += fmt::format(" {}/{}", of_stage(std::span(plan.passes).first(plan.pass_names.size()), pass.stage), count);
    for (const int stage : pass.fused_stages) name += fmt::format(" + {}", plan.stage_names[stage]);
  }
}

/// A pass that only copies, and is no part of the stack.
int add_copy(PassList& list, int image, const char* purpose) {
  const int copy = list.copy(image, list.desc(image).format.sample);
  list.passes.back().purpose = purpose;
  return copy;
}

/// Adds the passes for all that is wanted beside the stack's last image, and gives the plan its images and passes.
void add_outputs(Plan& plan, Expansion& expansion, const Stack& stack, std::size_t inputs, const Outputs& requested) {
  PassList& list = expansion.list;
  const bool changes_source = expansion.last_image != 0;
  // Rounding to the result's type is a pass of its own until fusion takes it away.
  const int result = list.copy(expansion.last_image, requested.depth.value_or(expansion.samples[expansion.last_image]));
  plan.result = list.desc(result);
  const bool reads_source_later =
      !requested.extras.empty() || !requested.difference_from.empty() || requested.measures.any() || requested.profile;
  plan.in_place =
      requested.in_place && plan.result.stored_like(list.desc(0)) && !(changes_source && reads_source_later);
  if (plan.in_place && !changes_source) list.passes.pop_back();

  std::vector<std::tuple<int, Place, int>> outputs{{result, Place::result, 0}};
  for (const auto& [name, image] : expansion.remembered) {
    outputs.emplace_back(image, Place::to_history, plan.memory_names.size());
    plan.memory_names.push_back(name);
  }
  for (const std::string& name : requested.extras) {
    outputs.emplace_back(add_copy(list, expansion.image_of(name), "a copy to show"), Place::extra, plan.extras.size());
    plan.extras.push_back(list.images.back());
  }
  if (!requested.difference_from.empty()) {
    const int subject = requested.measures.subject.empty() ? result : expansion.image_of(requested.measures.subject);
    if (const auto gaps = plan_difference(list, subject, expansion.image_of(requested.difference_from))) {
      outputs.emplace_back(*gaps, Place::extra, plan.extras.size());
      plan.extras.push_back(list.desc(*gaps));
    }
  }
  if (requested.profile) outputs.emplace_back(add_copy(list, 0, source_copy_name), Place::scratch, 0);
  if (requested.measures.any()) {
    plan.measures = plan_measures(expansion, stack, result, requested.measures);
    for (const Readout& readout : plan.measures->readouts) outputs.emplace_back(readout.image, Place::readout, 0);
  }

  expansion.keys.resize(list.images.size(), moving_content);
  for (std::size_t image = 0; image < list.images.size(); ++image) {
    const Place place = image < inputs ? Place::input : Place::unused;
    plan.images.push_back({list.images[image], place, static_cast<int>(image), expansion.keys[image]});
  }
  for (const auto& [image, place, index] : outputs) plan.images[image] = {list.desc(image), place, index};
  plan.passes = std::move(list.passes);
}

}  // namespace

double Plan::cost() const {
  double sum = 0;
  for (const Pass& pass : passes) sum += pass.cost;
  return sum;
}

long long Plan::memory() const {
  const auto is_lasting = [](const PlannedImage& image) {
    return image.place == Place::input || image.place == Place::result || image.place == Place::extra;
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

Plan make_plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested,
               const std::function<bool(ContentId)>& is_cached) {
  Expansion expansion = expand(stack, inputs, requested.edited_stage);
  Plan plan{.profile = requested.profile};
  for (const Stage& stage : stack.stages) plan.stage_names.push_back(stage.name);
  add_outputs(plan, expansion, stack, inputs.size(), requested);

  drop_needless_passes(plan, [&](ContentId key) { return !requested.profile && is_cached(key); });
  std::vector<int> to_cache = expansion.edited_inputs;
  if (const std::string& subject = requested.measures.subject; requested.caches_subject)
    to_cache.push_back(subject.empty() ? expansion.last_image : expansion.image_of(subject));
  for (const int image : to_cache) {
    PlannedImage& wanted = plan.images[image];
    if (wanted.place == Place::scratch && wanted.key != moving_content && !requested.profile)
      wanted.place = Place::to_cache;
  }
  fuse_passes(plan);
  assign_memory(plan);
  name_passes(plan);
  return plan;
}

}  // namespace tt
