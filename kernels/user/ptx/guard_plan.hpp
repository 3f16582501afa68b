// The host's side of the guard: what it tells a guarded kernel, and what it makes of the answer.
#pragma once

#include <chrono>
#include <span>

#include "kernels/user/ptx/access.hpp"

namespace tt::ptx {

/// Memory that a launch may use.
struct Grant {
  std::string name;  ///< For reports.
  std::uint64_t base = 0;
  std::uint64_t size = 0;
  bool writable = false;
  std::uint64_t texture = 0;
  std::uint64_t surface = 0;
  std::uint32_t row_bytes = 0;  ///< With `rows`, the surface's extent.
  std::uint32_t rows = 0;
};

/// The module's constant `table_symbol` is a `TableHead`, followed by a `TableRow` for each slot.
struct TableHead {
  std::uint64_t patience = 0;  ///< In nanoseconds.
  std::uint64_t grants = 0;
};

/// An access passes if its address, less `base`, is below `limit`. A handle is tested in the same way.
struct TableRow {
  std::uint64_t base = 0;
  std::uint64_t limit = 0;
  std::uint32_t row_limit = 0;
  std::uint32_t rows = 0;
};

/// The module's variable `verdict_symbol`, which must be zero before a run. The first thread to end with a finding
/// fills it in.
struct Verdict {
  std::uint32_t site = 0;  ///< From 1.
  std::uint32_t unused = 0;
  std::uint64_t where = 0;
  std::uint64_t started = 0;  ///< By the GPU's clock, when a loop first looked at it.
  std::array<std::uint32_t, 3> thread{};
  std::array<std::uint32_t, 3> block{};
};

struct GuardPlan {
  static constexpr const char* table_symbol = "texeltap_guard_table";
  static constexpr const char* verdict_symbol = "texeltap_guard_verdict";
  static constexpr int max_grants = 24;

  /// A row of the table: the grant that one pointer or handle among a kernel's arguments lies in, or else the nth
  /// grant.
  struct Slot {
    Use use = Use::read;
    int width = 1;
    int parameter = -1;
    long long offset = 0;  ///< Within the parameter, or n.

    bool operator==(const Slot&) const = default;
  };

  /// An instruction that can fail.
  struct Site {
    enum class Kind : std::uint8_t { access, trap, assertion, deadline, lane_mask, print };

    Kind kind = Kind::access;
    std::string place;
    Use use = Use::read;
    int width = 1;
    std::vector<int> slots;
    std::string variable;  ///< If it is tested against nothing else.
    long long variable_size = 0;
    bool relative = false;  ///< `Verdict::where` is an offset into that, or into its only slot, and no address.
  };

  /// The bytes of each of a kernel's parameters.
  using Arguments = std::span<const std::vector<unsigned char>>;

  std::vector<unsigned char> table(Arguments arguments, std::span<const Grant> grants,
                                   std::chrono::nanoseconds patience) const;

  /// "FILE:LINE: thread (1, 0, 0) of block (0, 0, 0) writes 4 bytes at offset 4096 of out, which has 4096 bytes".
  std::string describe(const Verdict& verdict, Arguments arguments, std::span<const Grant> grants) const;

  std::vector<Slot> slots;
  std::vector<Site> sites;
};

}  // namespace tt::ptx
