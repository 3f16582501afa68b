// Restarting the process after a kernel fault. Only a new process can use CUDA again, and after a fault on the CPU only
// a new process can be trusted.
#pragma once

#include <set>

#include "app/common/service.hpp"
#include "app/session/document/document.hpp"
#include "app/session/document/settings.hpp"
#include "engine/mode.hpp"
#include "kernels/user/running.hpp"

namespace tt {

/// The state that a process passes to its replacement on a restart.
struct Handover {
  Document document;
  std::set<Path> allowed_kernels;
  Region window;
  Panels panels;
  Path guilty;
  std::string message;
  std::optional<Service> service;  ///< Set if the viewer is served to browsers.
};

/// Bypasses the stages that run the faulting kernel file, so that the next process cannot fault in the same way, and
/// sets the message that tells the user. `lost` lists what cannot be handed over, in addition to a snapshot.
void blame(Handover& handover, const KernelFault& fault, std::vector<std::string> lost);

/// Replaces this process with a new one that reopens the window. Throws if that fails.
[[noreturn]] void restart(const Handover& handover, std::optional<Mode> mode);

/// Returns the previous process's state if this process was started by `restart`, and otherwise nothing.
std::optional<Handover> take_handover();

}  // namespace tt
