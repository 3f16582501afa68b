#pragma once

#include "app/host/gui_host.hpp"

namespace tt::web {

/// A host whose window is in the browsers that reach `service`.
/// Unless `start` comes from a restart, it prints the URL once the session is ready.
std::unique_ptr<GuiHost> make_served_host(const SessionOptions& options, const Handover& start, const Service& service);

}  // namespace tt::web
