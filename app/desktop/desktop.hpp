#pragma once

#include "app/host/gui_host.hpp"

namespace tt {

/// Creates a host with a desktop window. If `size` is not given, the window size in `start` is used.
std::unique_ptr<GuiHost> make_desktop_host(const SessionOptions& options, const Handover& start,
                                           std::optional<Size> size);

}  // namespace tt
