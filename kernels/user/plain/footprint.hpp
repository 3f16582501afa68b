// How a kernel walks through its memory, measured by tracing its PTX for neighbouring threads and blocks. That says how
// many channels a pointer to bytes has, what unit a pitch is in, and how many pixels a block covers, where names could
// only hint.
#pragma once

#include "kernels/user/plain/kernel.hpp"
#include "kernels/user/ptx/trace.hpp"

namespace tt::rtc {

/// What the kernel does through one pointer or handle, as far as its PTX shows.
struct Uses {
  bool reads = false;
  bool stores = false;
  bool atomic = false;
  std::optional<PlainMemory::Kind> handle;
  int surface_bytes = 0;  ///< Of one access.
};

/// Each is keyed by its parameter's number and its offset in that.
std::map<std::pair<int, int>, Uses> uses_of_parameters(const ptx::Module& module, const ptx::Function& entry);

/// In bytes, from one thread or block to the next along each axis. On a surface, rows count as packed.
struct Footprint {
  ptx::Thread::Index thread_step{};
  ptx::Thread::Index block_step{};
  long long offset = 0;               ///< Of the access that was measured.
  std::vector<long long> neighbours;  ///< The same thread's other accesses, relative to that.
};

/// A launch on an image of an unusual size, so that its width, its height and each pitch can be told from one another.
class TrialLaunch {
 public:
  /// `sliders` has a value for each scalar. It keeps a reference to the kernel, whose roles it reads at each call.
  TrialLaunch(const ptx::Function& entry, const PlainKernel& kernel, std::vector<double> sliders);

  /// Of a write if there is one. Nothing if all addresses depend on data.
  std::optional<Footprint> footprint(std::size_t memory) const;

  /// Whether the kernel's first test turns away the thread of the last pixel, in a launch along x alone.
  bool skips_last_pixel() const;

  /// The value that a scalar has if its role is `pitch`.
  static long long pitch_of(std::size_t scalar) { return 1536 * (4099 + 6 * static_cast<long long>(scalar)); }

  long long width;
  long long height;
  int channels = 3;

 private:
  ptx::Trace run(const ptx::Thread& thread) const;
  std::vector<std::optional<long long>> offsets_in(const ptx::Trace& trace, std::size_t memory) const;

  const ptx::Function& entry_;
  const PlainKernel& kernel_;
  std::vector<double> sliders_;
  ptx::Thread thread_;
};

}  // namespace tt::rtc
