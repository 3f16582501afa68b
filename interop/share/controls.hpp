#pragma once

#include <mutex>

#include "interop/share/socket.hpp"

namespace tt::share {

/// A sender's UI controls, and the values that the viewer has set for them. It is thread-safe.
class Controls {
 public:
  struct ControlValue {
    double value = 0;
    bool changed = false;  ///< The control is new or different, so the viewer has to be told.
  };

  /// Registers a control if it is new, and returns its value. Throws a `UsageError` if it is invalid, or if there are
  /// too many controls.
  ControlValue read(const Control& control);

  /// Sends the viewer the controls that it does not know yet. Returns whether the socket had room for all of them.
  bool announce(const Descriptor& socket);

  void set(const SetControl& set);

  /// Resets every control to its default, for when the viewer has disconnected.
  void forget_viewer();

 private:
  struct Entry {
    Control control;
    std::optional<double> value;
    bool announced = false;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;  ///< In order of first use, which is also their order in the window.
};

}  // namespace tt::share
