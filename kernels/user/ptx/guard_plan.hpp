// The host side of the guard: the table of permitted memory that a guarded kernel gets, and decoding of its verdict.
#pragma once

#include <chrono>
#include <span>

#include "kernels/user/ptx/access.hpp"

namespace tt::ptx {

/// A memory range, texture or surface that a launch is permitted to access.
struct Grant {
  std::string name;  ///< The name used in error reports.
  std::uint64_t base = 0;
  std::uint64_t size = 0;
  bool writable = false;
  std::uint64_t texture = 0;
  std::uint64_t surface = 0;
  std::uint32_t row_bytes = 0;  ///< `row_bytes` and `rows` are the surface's extent.
  std::uint32_t rows = 0;
};

/// The module's constant `table_symbol` is a `TableHead`, followed by a `TableRow` for each slot.
struct TableHead {
  std::uint64_t timeout = 0;  ///< In nanoseconds.
  std::uint64_t grants = 0;
};

/// One bounds check: an access passes if its address minus `base` is below `limit`. Handles are checked the same way.
struct TableRow {
  std::uint64_t base = 0;
  std::uint64_t limit = 0;
  std::uint32_t row_limit = 0;
  std::uint32_t rows = 0;
};

/// The error record in the module's variable `verdict_symbol`, which must be zeroed before a run. The first thread to
/// exit with an error fills it in.
struct Verdict {
  std::uint32_t site = 0;  ///< The index of the failing site, counted from 1.
  std::uint32_t unused = 0;
  std::uint64_t where = 0;
  std::uint64_t started = 0;  ///< The GPU's `%globaltimer` when a loop first checked it.
  std::array<std::uint32_t, 3> thread{};
  std::array<std::uint32_t, 3> block{};
};

struct GuardPlan {
  static constexpr const char* table_symbol = "texeltap_guard_table";
  static constexpr const char* verdict_symbol = "texeltap_guard_verdict";
  static constexpr int max_grants = 24;

  /// Says which grant fills a row of the table: either the one that a pointer or handle among the kernel's arguments
  /// lies in, or the nth grant.
  struct Slot {
    Use use = Use::read;
    int width = 1;
    int parameter = -1;
    long long offset = 0;  ///< The byte offset in `parameter`, or the grant's index n if `parameter` is -1.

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
    std::string variable;  ///< The variable that the access is checked against, if there is no other candidate.
    long long variable_size = 0;
    bool relative = false;  ///< `Verdict::where` is not an address but an offset into `variable` or the only slot.
  };

  /// The bytes of each of a kernel's parameters.
  using Arguments = std::span<const std::vector<unsigned char>>;

  std::vector<unsigned char> table(Arguments arguments, std::span<const Grant> grants,
                                   std::chrono::nanoseconds timeout) const;

  /// Formats a verdict as a message, such as "FILE:LINE: thread (1, 0, 0) of block (0, 0, 0) writes 4 bytes at offset
  /// 4096 of out, which has 4096 bytes".
  std::string describe(const Verdict& verdict, Arguments arguments, std::span<const Grant> grants) const;

  std::vector<Slot> slots;
  std::vector<Site> sites;
};

}  // namespace tt::ptx
