#pragma once

#include <fmt/format.h>

#include "kernels/user/ptx/guard_plan.hpp"
#include "kernels/user/ptx/origins.hpp"

namespace tt::ptx {

/// PTX that is being written.
struct Code {
  std::string text;
  int labels = 0;

  template <class... Values>
  void operator()(fmt::format_string<Values...> lines, Values&&... values) {
    text.append(fmt::format(lines, std::forward<Values>(values)...)) += '\n';
  }

  std::string new_label() { return fmt::format("$tt_{}", ++labels); }
};

/// The memory that a function can name, apart from its grants.
struct Surroundings {
  std::vector<const Variable*> variables;  ///< The module's, and the function's own locals and parameters.

  /// All functions' local variables lie in one array of the kernel's, so that any function can test a pointer into it.
  std::map<std::string, long long> stack_offsets;

  const Variable* find(const std::string& name) const;
};

/// String literals are global variables to PTX.
inline bool is_string_literal(const Variable& variable) { return variable.name.starts_with("$str"); }

/// Writes the instructions that test one function's accesses. They have no branch, unless a pointer's origin is
/// unknown.
class RangeTests {
 public:
  RangeTests(Code& code, GuardPlan& plan, const Function& function, const Surroundings& surroundings,
             const Origins& origins)
      : code_(code), plan_(plan), function_(function), surroundings_(surroundings), origins_(origins) {}

  /// The operand that names the same bytes by a variable, if the access always lies inside that and needs no test.
  std::optional<std::string> always_safe(const Access& access) const;

  /// Sets `%tt_inside`, and `%tt_value` for the report. `bits` are those of the address's register.
  GuardPlan::Site test(const Access& access, int bits, bool heeds_extent);

  /// Sets `%tt_inside` if the generic address in `%tt_at64` is in a string literal.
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
