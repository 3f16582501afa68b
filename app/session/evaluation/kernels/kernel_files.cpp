#include "app/session/evaluation/kernels/kernel_files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/user/user_filter.hpp"

namespace tt {

std::optional<Stack> KernelFiles::update(const Stack& stack) {
  std::optional<Stack> rebound;
  state_ = {};
  for (std::size_t place = 0; place < stack.stages.size(); ++place) {
    const Stage& stage = stack.stages[place];
    if (stage.filter->file.empty()) continue;
    const Key key{stage.filter->file, stage.target(capability)};
    if (!entries_.contains(key) && !allowed.contains(real_path(key.first))) {
      if (!stage.bypassed && std::ranges::count(state_.unallowed, key.first) == 0)
        state_.unallowed.push_back(key.first);
      continue;
    }
    Entry& entry = entries_[key];
    entry.used = true;
    const auto changed = [](const auto& watch) { return watch->changed(); };
    if (!entry.building && (entry.watches.empty() || std::ranges::any_of(entry.watches, changed))) build(key);
    note(stage, entry);
    if (!entry.filter || entry.filter == stage.filter) continue;
    if (!rebound) rebound = stack;
    rebound->stages[place].rebind(entry.filter);
    // Values that the build has no use for are no longer part of the key, and it need not be made again for that.
    if (const Stage& built = rebound->stages[place]; !built.needs_build() && !entry.building)
      entries_.try_emplace({key.first, built.target(capability)}, entry);
  }
  if (!state_.unallowed.empty())
    state_.blocker = fmt::format("{} has not been allowed to run, here or with --allow-kernels", state_.unallowed[0]);
  return rebound;
}

void KernelFiles::drop_unused() {
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used && !entry.second.building; });
  for (auto& entry : entries_) entry.second.used = false;
}

void KernelFiles::note(const Stage& stage, const Entry& entry) {
  if (stage.bypassed) return;
  const bool can_run = entry.filter || stage.filter->program;
  if (!entry.filter && entry.error.empty()) state_.loading = true;
  if (std::string& message = can_run ? state_.error : state_.blocker; message.empty()) message = entry.error;
}

void KernelFiles::build(const Key& key) {
  entries_[key].building = true;
  tasks_.start([this, key, &watcher = watcher_](const std::stop_token& /*stop*/) {
    Entry built{.used = true};
    try {
      const auto watch = [&](const Path& path) { built.watches.push_back(watcher.watch(path)); };
      built.filter = build_filter(rtc::KernelSource::read(key.first, watch), key.second);
    } catch (const std::exception& error) {
      built.error = message_of(error);
    }
    return [this, key, built] {
      const Entry old = std::exchange(entries_[key], built);
      if (!built.filter) entries_[key].filter = old.filter;
    };
  });
}

}  // namespace tt
