#include "engine/kernel_variants.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "kernels/user/program.hpp"
#include "kernels/user/user_filter.hpp"

namespace tt {

const KernelVariants::Build* KernelVariants::build_for(const Stage& stage) {
  if (!stage.filter->program || stage.bypassed || !stage.needs_build()) return nullptr;
  const std::pair key{stage.filter->file, stage.target(stage.filter->program->target.capability)};
  Build& build = builds_[key];
  if (!build.valid())
    build = std::async(std::launch::deferred,
                       [key] { return build_filter(rtc::KernelSource::read(key.first), key.second); });
  return &build;
}

void KernelVariants::prepare(std::span<const Stack> stacks, const std::stop_token& stop) {
  for (const Stack& stack : stacks) {
    for (const Stage& stage : stack.stages) build_for(stage);
  }
  std::vector<Build> all;
  all.reserve(builds_.size());
  for (const auto& [key, build] : builds_) all.push_back(build);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::min<std::size_t>(all.size(), std::thread::hardware_concurrency()));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = next++; i < all.size() && !stop.stop_requested(); i = next++) all[i].wait();
    });
  }
}

Stack KernelVariants::built(Stack stack) {
  for (Stage& stage : stack.stages) {
    if (const Build* const build = build_for(stage)) stage.rebind(build->get());
  }
  return stack;
}

Stack KernelVariants::unguarded(Stack stack) {
  for (Stage& stage : stack.stages) {
    if (std::ranges::any_of(stage.filter->params, is_guard_switch) && stage.filter->program->compiled.guard)
      stage.set("guard", "off");
  }
  return stack;
}

}  // namespace tt
