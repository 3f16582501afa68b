// Computes on the host the addresses that one thread of a kernel would access, without any memory behind them.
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
  std::optional<long long> address;                     ///< The address, or the texture or surface handle.
  std::optional<std::array<long long, 2>> coordinates;  ///< The coordinates of a surface access.
};

struct Trace {
  /// The accesses to global memory, textures and surfaces. Every thread has the same list.
  std::vector<TracedAccess> accesses;
  /// The value of the first branch's predicate, which is usually the kernel's bounds check.
  std::optional<long long> first_branch;
};

/// Interprets the instructions once, from first to last, without taking any branch. `known` maps the symbols of
/// parameters and constants to their bytes. Any value that depends on other memory, or on floating point, is unknown.
Trace trace(const Function& entry, const std::map<std::string, std::vector<unsigned char>>& known,
            const Thread& thread);

}  // namespace tt::ptx
