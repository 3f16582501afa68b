#include "interop/share/controls.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt::share {

Controls::ControlValue Controls::read(const Control& control) {
  const std::lock_guard lock(mutex_);
  auto found = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.control.name == control.name; });
  const bool changed = found == entries_.end() || found->control != control;
  if (changed) {
    check_control(control);
    if (found == entries_.end() && entries_.size() == max_controls)
      throw UsageError("a program has at most {} controls, and '{}' is one more", max_controls, control.name);
    if (found == entries_.end()) found = entries_.emplace(found);
    found->control = control;
    found->announced = false;
  }
  const std::optional<double> value = found->value;
  return {value ? control.nearest(*value) : control.initial, changed};
}

bool Controls::announce(const Descriptor& socket) {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) {
    if (!entry.announced && !try_send(socket, entry.control)) return false;
    entry.announced = true;
  }
  return true;
}

void Controls::set(const SetControl& set) {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) {
    if (entry.control.name == set.name) entry.value = set.value;
  }
}

void Controls::forget_viewer() {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) entry = {entry.control};
}

}  // namespace tt::share
