#include "app/session/evaluation/kernels/kernel_host.hpp"

#include <algorithm>

#include "app/common/report.hpp"
#include "app/session/document/edit.hpp"

namespace tt {

KernelHost::KernelHost(Tasks& tasks, FileWatcher& watcher, Document& document, const Handover& before, Setup setup)
    : document_(document),
      setup_(std::move(setup)),
      files_(tasks, watcher),
      service_(before.service),
      guilty_(before.guilty),
      fault_(before.message) {
  files_.allowed = before.allowed_kernels;
}

void KernelHost::allow(const Path& file) {
  const auto held = lock();
  files_.allowed.insert(real_path(file));
}

bool KernelHost::update(const std::function<Region()>& window, const Panels& panels, bool recording, Stack* to_save) {
  const Region place = files_.allowed.empty() ? Region{} : window();
  const auto held = lock();
  std::tie(window_, panels_, recording_) = std::tie(place, panels, recording);
  std::optional<Stack> rebound = files_.update(document_.preset.stack);
  std::optional<Stack> rebound_to_save = to_save != nullptr ? files_.update(*to_save) : std::nullopt;
  files_.drop_unused();
  if (!rebound && !rebound_to_save) return false;
  if (rebound) apply_edit(document_, edit::Rebind{std::move(*rebound)});
  if (rebound_to_save) *to_save = std::move(*rebound_to_save);
  if (!log_ && !setup_.unattended) log_.emplace(setup_.wake);
  if (!watchdog_) watchdog_.emplace(timeout, [this](const KernelFault& fault) { on_fault(fault); });
  return true;
}

bool KernelHost::report(Status& status) {
  const auto is_guilty = [&](const Stage& stage) { return stage.bypassed && stage.filter->file == guilty_; };
  if (std::ranges::none_of(document_.preset.stack.stages, is_guilty)) fault_.clear();
  KernelsState kernels = files_.state();
  if (kernels.error.empty()) kernels.error = fault_;
  const bool printed = log_ && log_->take(status.kernel_log);
  return std::exchange(status.kernels, kernels) != kernels || printed;
}

void KernelHost::on_fault(const KernelFault& fault) {
  if (setup_.unattended || closing_) Watchdog::give_up(fault);
  try {
    const std::lock_guard held(mutex_);
    Handover handover{document_, files_.allowed, window_, panels_, {}, {}, service_};
    blame(handover, fault, recording_ ? std::vector<std::string>{"the recording"} : std::vector<std::string>{});
    if (log_) log_->release();
    restart(handover, setup_.asked_mode);
  } catch (const std::exception& error) {
    report_error(message_of(error));
    Watchdog::give_up(fault);
  }
}

}  // namespace tt
