#pragma once

#include "app/host/gui_host.hpp"

namespace tt {

/// A host with a window on the desktop. Without a `size`, it takes the one that `start` has.
std::unique_ptr<GuiHost> make_desktop_host(const SessionOptions& options, const Handover& start,
                                           std::optional<Size> size);

}  // namespace tt
