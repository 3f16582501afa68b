// After a kernel's fault only a new process gets CUDA back, and on the CPU only a new one can be trusted.
#pragma once

#include <set>

#include "app/common/service.hpp"
#include "app/session/document/document.hpp"
#include "app/session/document/settings.hpp"
#include "engine/mode.hpp"
#include "kernels/user/running.hpp"

namespace tt {

/// What one process leaves for the next.
struct Handover {
  Document document;
  std::set<Path> allowed_kernels;
  Region window;
  Panels panels;
  Path guilty;
  std::string message;
  std::optional<Service> service;  ///< Of a served viewer.
};

/// Bypasses the stages that run the guilty file, so that the next process cannot fault in the same way, and says so.
/// `lost` names what cannot be handed over, beside a snapshot.
void blame(Handover& handover, const KernelFault& fault, std::vector<std::string> lost);

/// Replaces this process with a new window. It throws if that fails.
[[noreturn]] void restart(const Handover& handover, std::optional<Mode> mode);

/// Nothing, unless this process came from `restart`.
std::optional<Handover> take_handover();

}  // namespace tt
