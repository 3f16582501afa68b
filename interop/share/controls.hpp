#pragma once

#include <mutex>

#include "interop/share/socket.hpp"

namespace tt::share {

/// A sender's controls, and the values that the window has given them. Any thread may use it.
class Controls {
 public:
  struct ControlValue {
    double value = 0;
    bool changed = false;  ///< The control is new or different, so the viewer has to be told.
  };

  /// Throws a `UsageError` if the control makes no sense, or is one too many.
  ControlValue read(const Control& control);

  /// Tells the viewer of those that it does not know yet. Returns whether it had room for all.
  bool announce(const Descriptor& socket);

  void set(const SetControl& set);

  /// Without a window, each has its default again.
  void forget_viewer();

 private:
  struct Entry {
    Control control;
    std::optional<double> value;
    bool announced = false;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;  ///< In the order of their first use, which the window keeps.
};

}  // namespace tt::share
