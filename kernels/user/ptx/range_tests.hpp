#pragma once

#include <fmt/format.h>

#include "kernels/user/ptx/guard_plan.hpp"
#include "kernels/user/ptx/origins.hpp"

namespace tt::ptx {

/// A buffer of generated PTX.
struct Code {
  std::string text;
  int labels = 0;

  template <class... Values>
  void operator()(fmt::format_string<Values...> lines, Values&&... values) {
    text.append(fmt::format(lines, std::forward<Values>(values)...)) += '\n';
  }

  std::string new_label() { return fmt::format("$tt_{}", ++labels); }
};

/// The variables that a function can access, in addition to the launch's grants.
struct Surroundings {
  std::vector<const Variable*> variables;  ///< The module's variables, and the function's own locals and parameters.

  /// The offset of each local variable. All functions' locals share one array in the kernel, so that any function can
  /// check a pointer into it.
  std::map<std::string, long long> stack_offsets;

  const Variable* find(const std::string& name) const;
};

/// Whether the variable is a string literal, which PTX represents as a global variable.
inline bool is_string_literal(const Variable& variable) { return variable.name.starts_with("$str"); }

/// Emits the bounds checks for one function's accesses. The checks are branch-free unless a pointer's origin is
/// unknown.
class RangeTests {
 public:
  RangeTests(Code& code, GuardPlan& plan, const Function& function, const Surroundings& surroundings,
             const Origins& origins)
      : code_(code), plan_(plan), function_(function), surroundings_(surroundings), origins_(origins) {}

  /// If the access provably lies inside one variable and so needs no check, returns an equivalent operand of the form
  /// "[variable+offset]".
  std::optional<std::string> always_safe(const Access& access) const;

  /// Emits a check that sets `%tt_inside`, and `%tt_value` for the report. `bits` is the address register's width.
  GuardPlan::Site test(const Access& access, int bits, bool heeds_extent);

  /// Emits a check that sets `%tt_inside` if the generic address in `%tt_at64` is in a string literal.
  void test_string();

 private:
  bool may_reach(const Variable& variable, const Access& access) const;
  void test_variable(const Variable& variable, const Access& access, int bits);
  void test_hidden(std::string_view range, const Access& access, bool as_generic);
  void test_row(const std::string& row, const Access& access, bool heeds_extent);
  void test_all_grants(GuardPlan::Site& site, const Access& access, bool heeds_extent);
  void test_anything(GuardPlan::Site& site, const Access& access, int bits, bool heeds_extent);
  int slot_number(const GuardPlan::Slot& slot);

  Code& code_;
  GuardPlan& plan_;
  const Function& function_;
  const Surroundings& surroundings_;
  const Origins& origins_;
};

}  // namespace tt::ptx
