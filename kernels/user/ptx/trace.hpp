// Works out the addresses that one thread of a kernel would use, on the host and with no memory behind them.
#pragma once

#include <array>

#include "kernels/user/ptx/access.hpp"

namespace tt::ptx {

struct Thread {
  using Index = std::array<long long, 3>;
  Index thread{};
  Index block{};
  Index block_size{};
  Index grid_size{};
};

struct TracedAccess {
  Access access;
  std::optional<long long> address;                     ///< Or the handle.
  std::optional<std::array<long long, 2>> coordinates;  ///< On a surface.
};

struct Trace {
  std::vector<TracedAccess>
      accesses;  ///< Those to global memory, textures and surfaces. Every thread has the same list.
  std::optional<long long> first_branch;  ///< Its predicate, which is usually the kernel's test of its bounds.
};

/// Goes through the instructions once, from the first to the last, and takes no branch. `known` has the bytes of
/// parameters and constants by their symbols. Anything that depends on other memory, or on floating point, is unknown.
Trace trace(const Function& entry, const std::map<std::string, std::vector<unsigned char>>& known,
            const Thread& thread);

}  // namespace tt::ptx
