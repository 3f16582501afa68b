#pragma once

#include <chrono>
#include <map>

#include "interop/share/slot.hpp"

namespace tt::share {

/// The two slots of one name. The caller overwrites the open one, so the newest picture wins. It is claimed when the
/// viewer is done with the other, and lent once its copy has ended.
struct Ring {
  enum class State : std::uint8_t { empty, due, lent, delivered };  ///< Of the claimed slot.
  Slot open;
  Slot claimed;
  bool fresh = false;  ///< The open slot has a picture that was never claimed.
  State state = State::empty;
  std::uint64_t first_use = 0;
  std::uint64_t last_use = 0;
  std::optional<long long> step;  ///< With `run`, of the last picture that was given.
  std::uint64_t run = 0;

  bool in_flight() const { return state == State::due || state == State::lent; }
  bool waits() const { return fresh || in_flight(); }
};

/// A sender's rings, and the rule for when their pictures go. A slow viewer skips whole steps: the pictures that have a
/// step are claimed together, when the next step begins or the program has been quiet for a moment.
class Rings {
 public:
  using Clock = std::chrono::steady_clock;

  /// Fills the open slot. An overlay with no step takes its picture's. Returns what `Slot::fill` does.
  std::unique_ptr<DeviceBuffer> fill(const std::string& name, Pixels pixels, std::optional<int> device,
                                     StreamHandle stream);

  /// Claims what can go now. Returns whether some pictures wait only for time to pass.
  bool claim(bool urgent);

  bool waits() const;

  std::map<Key, Ring> all;

 private:
  bool steps_in_flight() const;
  void claim_steps();

  std::uint64_t uses_ = 0;
  std::uint64_t run_ = 0;
  Clock::time_point last_in_flight_;
  Clock::time_point last_fill_;                   ///< Of a picture with a step.
  std::optional<Clock::time_point> fresh_since_;  ///< Of the oldest such picture that has not been claimed.
};

}  // namespace tt::share
