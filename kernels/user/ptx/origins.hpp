#pragma once

#include "kernels/user/ptx/access.hpp"

namespace tt::ptx {

/// Where an address or a handle may come from.
struct Origin {
  std::string symbol;  ///< A variable or a parameter.

  /// If set, the value was loaded from this offset in a kernel parameter. Otherwise it is the symbol's own address.
  std::optional<long long> loaded_at;

  auto operator<=>(const Origin&) const = default;
};

/// Traces a function's registers back to their origins (a flow-insensitive pointer analysis).
///
/// The guard is safe whatever this analysis finds, as it only chooses which of the permitted ranges an access is
/// checked against. That keeps the check short, and catches an access that runs from one buffer into the next.
class Origins {
 public:
  Origins(const Module& module, const Function& function);

  /// The possible origins of a register or symbol. Empty if unknown, as for a pointer that was loaded from memory.
  std::set<Origin> of(const std::string& name) const;

  /// The symbol and offset that `name` always refers to, if there is exactly one.
  std::optional<std::pair<std::string, long long>> exact(const std::string& name) const;

 private:
  struct Traced {
    std::set<Origin> origins;  ///< Empty for a number that is not an address.
    bool unknown = false;
    bool operator==(const Traced&) const = default;
  };

  void find_exact(const Function& function);
  Traced traced(const std::string& name) const;
  Traced result_of(const Statement& instruction, std::size_t lane) const;

  std::set<std::string> symbols_;
  std::set<std::string> kernel_parameters_;
  std::map<std::string, std::pair<std::string, long long>> exact_;
  std::map<std::string, Traced> registers_;
};

}  // namespace tt::ptx
