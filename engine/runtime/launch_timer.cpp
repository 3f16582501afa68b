#include "engine/runtime/launch_timer.hpp"

#include <algorithm>
#include <utility>

namespace tt {
namespace {

long long bytes_moved(const Program& program, const Pass& pass) {
  long long bytes = program.images[pass.output].desc.byte_size();
  for (const int image : pass.reads()) bytes += program.images[image].desc.byte_size();
  return bytes;
}

}  // namespace

LaunchTimer::LaunchTimer(Backend& backend) : asynchronous_(backend.stream() != nullptr) {
  for (Run& run : runs_) run.watch = backend.make_stopwatch();
}

void LaunchTimer::begin(const Program& program) {
  newest_ = (newest_ + 1) % runs_.size();
  Run& run = runs_.at(newest_);
  auto& stages = run.timings.stages;
  stages.clear();
  run.entry_of_launch.clear();
  auto& launches = run.timings.launches;
  launches.clear();
  for (const Launch& launch : program.launches) {
    const Pass& pass = launch.pass;
    if (program.profile) {
      launches.push_back({program.pass_names[launch.of_pass], kernel_name(launch), pass.purpose == nullptr,
                          bytes_moved(program, pass)});
    }
    if (pass.stage < 0) {
      run.entry_of_launch.push_back(pass.purpose == nullptr ? no_stage : not_of_stack);
      continue;
    }
    const std::string& name = program.stage_names[pass.stage];
    if (std::ranges::count(stages, name, &StageTime::stage) == 0) stages.push_back({name});
    run.entry_of_launch.push_back(
        static_cast<int>(std::ranges::find(stages, name, &StageTime::stage) - stages.begin()));
  }
  for (const Pass& pass : program.passes) {  // Then those that run wholly inside other stages' passes.
    for (const int stage : pass.fused_stages) {
      const std::string& name = program.stage_names[stage];
      if (std::ranges::count(stages, name, &StageTime::stage) == 0) stages.push_back({name, true});
    }
  }
  run.timings.cost = program.cost();
  run.timings.microseconds = run.timings.stack_microseconds = 0;
  run.timings.disturbed = false;
  run.timings.provisional = program.provisional;
  run.queued = 0;
  run.complete = program.launches.empty();
  run.watch->mark(0);
  run.started = std::chrono::steady_clock::now();
}

void LaunchTimer::launch_queued() {
  constexpr std::chrono::microseconds longest_plain_launch{60};
  Run& run = runs_.at(newest_);
  run.watch->mark(++run.queued);
  run.complete = run.queued == run.entry_of_launch.size();
  const auto now = std::chrono::steady_clock::now();
  if (asynchronous_ && now - std::exchange(run.started, now) > longest_plain_launch) run.timings.disturbed = true;
}

std::optional<Timings> LaunchTimer::poll() {
  std::optional<Timings> newest;
  for (std::size_t age = 0; age < runs_.size(); ++age) {
    Run& run = runs_.at((newest_ + runs_.size() - age) % runs_.size());
    if (!run.complete || !run.watch->reached(run.queued)) continue;
    run.complete = false;
    if (newest) continue;
    for (std::size_t launch = 0; launch < run.queued; ++launch) {
      const float time = run.watch->microseconds(launch + 1);
      const int entry = run.entry_of_launch[launch];
      run.timings.microseconds += time;
      if (entry != not_of_stack) run.timings.stack_microseconds += time;
      if (launch < run.timings.launches.size()) run.timings.launches[launch].microseconds = time;
      if (entry >= 0) run.timings.stages[entry].microseconds += time;
    }
    newest = run.timings;
  }
  return newest;
}

bool LaunchTimer::waiting() const { return std::ranges::any_of(runs_, &Run::complete); }

}  // namespace tt
