#pragma once

#include "app/host/gui_host.hpp"

namespace tt::web {

/// Creates a host that shows its window in the browsers that connect to `service`. Unless `start` comes from a restart,
/// the host prints the URL once the session is ready.
std::unique_ptr<GuiHost> make_served_host(const SessionOptions& options, const Handover& start, const Service& service);

}  // namespace tt::web
