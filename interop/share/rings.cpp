#include "interop/share/rings.hpp"

#include <algorithm>

namespace tt::share {
namespace {

/// The calls of one step are taken to follow each other faster than this.
constexpr std::chrono::milliseconds quiet{15};

/// A program that is never quiet, and stays at one step, is still seen this often.
constexpr std::chrono::milliseconds longest_wait{200};

void claim_ring(Ring& ring) {
  std::swap(ring.open, ring.claimed);
  ring.fresh = false;
  ring.state = Ring::State::due;
}

}  // namespace

std::unique_ptr<DeviceBuffer> Rings::fill(const std::string& name, Pixels pixels, std::optional<int> device,
                                          StreamHandle stream) {
  Purpose& purpose = pixels.purpose;
  if (const auto under = all.find({purpose.on}); !purpose.step && under != all.end()) purpose.step = under->second.step;
  Ring& ring = all[{name, purpose.on}];
  if (purpose.step && ring.step && purpose.step != ring.step) {
    const bool begins_step = std::ranges::none_of(
        all, [&](const auto& other) { return other.second.fresh && other.second.step == purpose.step; });
    if (begins_step && !steps_in_flight()) claim_steps();
    if (purpose.step < ring.step && ring.run == run_) ++run_;
  }
  purpose.run = run_;
  auto outgrown = ring.open.fill(pixels, device, stream);
  ring.fresh = true;
  ring.last_use = ++uses_;
  if (ring.first_use == 0) ring.first_use = uses_;
  ring.step = purpose.step;
  ring.run = run_;
  if (purpose.step) {
    last_fill_ = Clock::now();
    fresh_since_ = fresh_since_.value_or(last_fill_);
  }
  return outgrown;
}

bool Rings::claim(bool urgent) {
  for (auto& [key, ring] : all) {
    if (ring.fresh && !ring.step && !ring.in_flight()) claim_ring(ring);
  }
  const Clock::time_point now = Clock::now();
  if (steps_in_flight()) last_in_flight_ = now;
  if (!fresh_since_ || steps_in_flight()) return false;
  if (!urgent && now - last_fill_ < quiet && now - std::max(*fresh_since_, last_in_flight_) < longest_wait) return true;
  claim_steps();
  return false;
}

bool Rings::waits() const {
  return std::ranges::any_of(all, [](const auto& entry) { return entry.second.waits(); });
}

bool Rings::steps_in_flight() const {
  return std::ranges::any_of(all, [](const auto& entry) { return entry.second.step && entry.second.in_flight(); });
}

void Rings::claim_steps() {
  for (auto& [key, ring] : all) {
    if (ring.fresh && ring.step) claim_ring(ring);
  }
  fresh_since_.reset();
}

}  // namespace tt::share
