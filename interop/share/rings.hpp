#pragma once

#include <chrono>
#include <map>

#include "interop/share/slot.hpp"

namespace tt::share {

/// The double buffer for one image name. The caller overwrites the `open` slot, so the newest image wins. That slot
/// becomes `claimed` when the viewer is done with the other one, and is lent to the viewer once its copy has finished.
struct Ring {
  enum class State : std::uint8_t { empty, due, lent, delivered };  ///< The claimed slot's state.
  Slot open;
  Slot claimed;
  bool fresh = false;  ///< The open slot holds an image that has not been claimed yet.
  State state = State::empty;
  std::uint64_t first_use = 0;
  std::uint64_t last_use = 0;
  std::optional<long long> step;  ///< This and `run` are those of the last image submitted.
  std::uint64_t run = 0;

  bool in_flight() const { return state == State::due || state == State::lent; }
  bool waits() const { return fresh || in_flight(); }
};

/// A sender's double buffers, and the policy for when their images are sent. A slow viewer skips whole steps: images
/// that have a step are claimed together, when the next step begins or the program has been idle briefly.
class Rings {
 public:
  using Clock = std::chrono::steady_clock;

  /// Copies an image into its open slot. An overlay with no step takes the step of its image. Returns an outgrown
  /// buffer, as `Slot::fill` does.
  std::unique_ptr<DeviceBuffer> fill(const std::string& name, Pixels pixels, std::optional<int> device,
                                     StreamHandle stream);

  /// Claims the images that can be sent now. Returns whether others are waiting only for a timeout.
  bool claim(bool urgent);

  bool waits() const;

  std::map<Key, Ring> all;

 private:
  bool steps_in_flight() const;
  void claim_steps();

  std::uint64_t uses_ = 0;
  std::uint64_t run_ = 0;
  Clock::time_point last_in_flight_;
  Clock::time_point last_fill_;                   ///< When an image with a step was last submitted.
  std::optional<Clock::time_point> fresh_since_;  ///< When the oldest unclaimed image with a step was submitted.
};

}  // namespace tt::share
