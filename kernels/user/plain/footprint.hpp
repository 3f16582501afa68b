// A kernel's memory access pattern, measured by tracing its PTX for neighbouring threads and blocks. The pattern shows
// how many channels a byte pointer has, what unit a pitch is in, and how many pixels a block covers. Parameter names
// could only hint at these.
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
  int surface_bytes = 0;  ///< The size of one surface access.
};

/// Finds how each pointer or handle is used. The key is its parameter's index and its byte offset in that parameter.
std::map<std::pair<int, int>, Uses> uses_of_parameters(const ptx::Module& module, const ptx::Function& entry);

/// The strides in bytes of an access, from one thread or block to the next along each axis. A surface's rows count as
/// tightly packed.
struct Footprint {
  ptx::Thread::Index thread_step{};
  ptx::Thread::Index block_step{};
  long long offset = 0;               ///< The byte offset of the access that was measured.
  std::vector<long long> neighbours;  ///< The same thread's other accesses, relative to `offset`.
};

/// A simulated launch on an image of an unusual size, chosen so that the width, height and each pitch can be told
/// apart.
class TrialLaunch {
 public:
  /// `sliders` has one value per scalar. The object keeps a reference to `kernel` and rereads its roles on each call.
  TrialLaunch(const ptx::Function& entry, const PlainKernel& kernel, std::vector<double> sliders);

  /// Measures one access to `kernel.memories[memory]`, preferably a write. Empty if all addresses depend on data.
  std::optional<Footprint> footprint(std::size_t memory) const;

  /// Whether the kernel's first branch rejects the thread of the last pixel, in a 1D launch.
  bool skips_last_pixel() const;

  /// The trial value given to a scalar whose role is `pitch`.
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
