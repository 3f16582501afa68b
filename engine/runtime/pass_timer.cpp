#include "engine/runtime/pass_timer.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace tt {
namespace {

long long bytes_moved(const Plan& plan, const Pass& pass) {
  std::set read(pass.inputs.begin(), pass.inputs.end());
  read.insert(pass.step_inputs.begin(), pass.step_inputs.end());
  long long bytes = plan.images[pass.output].desc.byte_size();
  for (const int image : read) bytes += plan.images[image].desc.byte_size();
  return bytes;
}

}  // namespace

PassTimer::PassTimer(Backend& backend) : asynchronous_(backend.stream() != nullptr) {
  for (Run& run : runs_) run.watch = backend.make_stopwatch();
}

void PassTimer::begin(const Plan& plan) {
  newest_ = (newest_ + 1) % runs_.size();
  Run& run = runs_.at(newest_);
  auto& stages = run.timings.stages;
  stages.clear();
  run.entry_of_pass.clear();
  auto& passes = run.timings.passes;
  passes.clear();
  for (const Pass& pass : plan.passes) {
    if (plan.profile)
      passes.push_back({plan.pass_names[passes.size()], pass.purpose == nullptr, bytes_moved(plan, pass)});
    if (pass.stage < 0) {
      run.entry_of_pass.push_back(pass.purpose == nullptr ? no_stage : not_of_stack);
      continue;
    }
    const std::string& name = plan.stage_names[pass.stage];
    if (std::ranges::count(stages, name, &StageTime::stage) == 0) stages.push_back({name});
    run.entry_of_pass.push_back(static_cast<int>(std::ranges::find(stages, name, &StageTime::stage) - stages.begin()));
  }
  for (const Pass& pass : plan.passes) {  // Then those that run wholly inside other stages' passes.
    for (const int stage : pass.fused_stages) {
      const std::string& name = plan.stage_names[stage];
      if (std::ranges::count(stages, name, &StageTime::stage) == 0) stages.push_back({name, true});
    }
  }
  run.timings.cost = plan.cost();
  run.timings.microseconds = run.timings.stack_microseconds = 0;
  run.timings.disturbed = false;
  run.queued = 0;
  run.complete = plan.passes.empty();
  run.watch->mark(0);
  run.started = std::chrono::steady_clock::now();
}

void PassTimer::pass_queued() {
  constexpr std::chrono::microseconds longest_plain_launch{60};
  Run& run = runs_.at(newest_);
  run.watch->mark(++run.queued);
  run.complete = run.queued == run.entry_of_pass.size();
  const auto now = std::chrono::steady_clock::now();
  if (asynchronous_ && now - std::exchange(run.started, now) > longest_plain_launch) run.timings.disturbed = true;
}

std::optional<Timings> PassTimer::poll() {
  std::optional<Timings> newest;
  for (std::size_t age = 0; age < runs_.size(); ++age) {
    Run& run = runs_.at((newest_ + runs_.size() - age) % runs_.size());
    if (!run.complete || !run.watch->reached(run.queued)) continue;
    run.complete = false;
    if (newest) continue;
    for (std::size_t pass = 0; pass < run.queued; ++pass) {
      const float time = run.watch->microseconds(pass + 1);
      run.timings.microseconds += time;
      if (run.entry_of_pass[pass] != not_of_stack) run.timings.stack_microseconds += time;
      if (pass < run.timings.passes.size()) run.timings.passes[pass].microseconds = time;
      if (run.entry_of_pass[pass] >= 0) run.timings.stages[run.entry_of_pass[pass]].microseconds += time;
    }
    newest = run.timings;
  }
  return newest;
}

bool PassTimer::waiting() const { return std::ranges::any_of(runs_, &Run::complete); }

}  // namespace tt
