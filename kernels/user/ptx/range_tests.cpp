#include "kernels/user/ptx/range_tests.hpp"

#include <cxxabi.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt::ptx {
namespace {

bool reaches_grants(const Access& access) { return access.space == Space::generic || access.space == Space::global; }

std::string row_address(int slot) {
  return fmt::format("{}+{}", GuardPlan::table_symbol, sizeof(TableHead) + slot * sizeof(TableRow));
}

/// "tile" for the mangled name of `blur(float*)::tile`.
std::string readable_name(const Variable& variable) {
  if (variable.space == Space::local) return "its local arrays";
  if (variable.space == Space::param) return "a parameter";
  if (is_string_literal(variable)) return "a string literal";
  const Handle<void*, std::free> plain(variable.name.starts_with("_Z")
                                           ? abi::__cxa_demangle(variable.name.c_str(), nullptr, nullptr, nullptr)
                                           : nullptr);
  const std::string name = plain ? static_cast<const char*>(plain.get()) : variable.name;
  return name.substr(name.rfind(':') + 1);
}

}  // namespace

const Variable* Surroundings::find(const std::string& name) const {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : *found;
}

bool RangeTests::may_reach(const Variable& variable, const Access& access) const {
  // Once its address is taken, a parameter of a function that is not a kernel lies in local memory.
  const bool on_stack = variable.space == Space::local || (variable.space == Space::param && !function_.is_entry);
  const bool read_only = !on_stack && (variable.space >= Space::constant || is_string_literal(variable));
  if (access.has_handle() || (access.use == Use::write && read_only) || (access.atomic && on_stack)) return false;
  return access.space == Space::generic || access.space == variable.space || (on_stack && access.space == Space::local);
}

std::optional<std::string> RangeTests::always_safe(const Access& access) const {
  const auto exact = origins_.exact(access.base);
  const Variable* const variable = exact ? surroundings_.find(exact->first) : nullptr;
  if (!exact || variable == nullptr || variable->space != access.space || variable->space == Space::local ||
      !may_reach(*variable, access))
    return std::nullopt;
  const long long offset = exact->second + access.offset;
  if (offset < 0 || offset + access.width > variable->size || offset % access.width != 0 ||
      variable->alignment < access.width)
    return std::nullopt;
  return fmt::format("[{}+{}]", variable->name, offset);
}

GuardPlan::Site RangeTests::test(const Access& access, int bits, bool heeds_extent) {
  if (bits != 64 && (bits != 32 || reaches_grants(access) || access.space == Space::local))
    throw Error("an address of {} bits", bits);
  GuardPlan::Site site{.use = access.use, .width = access.width};
  code_("mov.b{0} %tt_at{0}, {1}; add.s{0} %tt_at{0}, %tt_at{0}, {2}; mov.pred %tt_inside, 0;", bits, access.base,
        access.offset);

  std::vector<const Variable*> variables;
  for (const Origin& origin : origins_.of(access.base)) {
    const Variable* const variable = surroundings_.find(origin.symbol);
    if (variable == nullptr || (origin.loaded_at && !reaches_grants(access))) continue;
    if (origin.loaded_at) {
      const auto parameter = static_cast<int>(variable - function_.parameters.data());
      site.slots.push_back(slot_number({access.use, access.width, parameter, *origin.loaded_at}));
      test_row(row_address(site.slots.back()), access, heeds_extent);
    } else if (!access.has_handle()) {
      variables.push_back(variable);
      test_variable(*variable, access, bits);
    }
  }
  if (site.slots.empty() && variables.empty()) test_anything(site, access, bits, heeds_extent);
  if (variables.size() == 1 && site.slots.empty())
    std::tie(site.variable, site.variable_size) = std::pair(readable_name(*variables[0]), variables[0]->size);
  site.relative = variables.size() + site.slots.size() == 1;

  if (access.use > Use::texture && !access.coordinates.empty()) {
    code_("mov.b32 %tt_at32, {}; mov.b32 %tt_base32, {}; mov.b64 %tt_value, {{%tt_at32, %tt_base32}};",
          access.coordinates[0], access.coordinates[1]);
    bits = 32;
  } else {
    code_("cvt.s64.s{0} %tt_value, %tt_{1}{0};", bits, site.relative ? "offset" : "at");
  }
  if (access.width > 1)
    code_("and.b{0} %tt_base{0}, %tt_at{0}, {1}; setp.eq.and.u{0} %tt_inside, %tt_base{0}, 0, %tt_inside;", bits,
          access.width - 1);
  return site;
}

void RangeTests::test_variable(const Variable& variable, const Access& access, int bits) {
  if (variable.space == Space::local) {
    code_("add.s{0} %tt_base{0}, %tt_stack, {1};", bits, surroundings_.stack_offsets.at(variable.name));
  } else {
    code_("mov.u{0} %tt_base{0}, {1};", bits, variable.name);
  }
  const Space space = variable.space == Space::param && !function_.is_entry ? Space::local : variable.space;
  if (access.space == Space::generic) code_("cvta.{}.u64 %tt_base64, %tt_base64;", name_of(space));
  code_("sub.s{0} %tt_offset{0}, %tt_at{0}, %tt_base{0};", bits);
  if (!may_reach(variable, access)) return;
  if (variable.size == Variable::dynamic) {
    code_("mov.u32 %tt_word, %dynamic_smem_size; max.u32 %tt_word, %tt_word, {0}; sub.u32 %tt_word, %tt_word, {0};",
          access.width - 1);
    code_("cvt.u{0}.u32 %tt_base{0}, %tt_word; setp.lt.or.u{0} %tt_inside, %tt_offset{0}, %tt_base{0}, %tt_inside;",
          bits);
  } else {
    code_("setp.lt.or.u{0} %tt_inside, %tt_offset{0}, {1}, %tt_inside;", bits,
          std::max(variable.size - access.width + 1, 0LL));
  }
}

/// The kernel's stack or its parameters, whose place and size each function is handed.
void RangeTests::test_hidden(std::string_view range, const Access& access, bool as_generic) {
  code_("{} %tt_base64, %tt_{}; sub.s64 %tt_offset64, %tt_at64, %tt_base64;", as_generic ? "cvta.local.u64" : "mov.b64",
        range);
  code_("max.u64 %tt_base64, %tt_{0}_size, {1}; sub.u64 %tt_base64, %tt_base64, {1};", range, access.width - 1);
  code_("setp.lt.or.u64 %tt_inside, %tt_offset64, %tt_base64, %tt_inside;");
}

void RangeTests::test_row(const std::string& row, const Access& access, bool heeds_extent) {
  code_("ld.const.u64 %tt_base64, [{}]; sub.s64 %tt_offset64, %tt_at64, %tt_base64;", row);
  code_("ld.const.u64 %tt_base64, [{}+{}]; setp.lt.u64 %tt_test, %tt_offset64, %tt_base64;", row,
        offsetof(TableRow, limit));
  for (std::size_t axis = 0; heeds_extent && axis < access.coordinates.size(); ++axis) {
    code_("ld.const.u32 %tt_word, [{}+{}]; setp.gt.and.u32 %tt_test, %tt_word, {}, %tt_test;", row,
          offsetof(TableRow, row_limit) + 4 * axis, access.coordinates[axis]);
  }
  code_("or.pred %tt_inside, %tt_inside, %tt_test;");
}

void RangeTests::test_all_grants(GuardPlan::Site& site, const Access& access, bool heeds_extent) {
  for (int grant = 0; grant < GuardPlan::max_grants; ++grant)
    site.slots.push_back(slot_number({access.use, access.width, -1, grant}));
  const std::string loop = code_.new_label();
  code_("mov.u64 %tt_row, {}; ld.const.u32 %tt_left, [{}+{}];", row_address(site.slots[0]), GuardPlan::table_symbol,
        offsetof(TableHead, grants));
  code_("{}: .pragma \"nounroll\";", loop);
  test_row("%tt_row", access, heeds_extent);
  code_("add.u64 %tt_row, %tt_row, {}; sub.s32 %tt_left, %tt_left, 1;", sizeof(TableRow));
  code_("setp.gt.s32 %tt_test, %tt_left, 0; @%tt_test bra.uni {};", loop);
}

void RangeTests::test_anything(GuardPlan::Site& site, const Access& access, int bits, bool heeds_extent) {
  if (reaches_grants(access)) test_all_grants(site, access, heeds_extent);
  if (access.has_handle()) return;
  for (const Variable* const variable : surroundings_.variables) {
    const bool is_hidden =
        variable->space == Space::local || (variable->space == Space::param && access.space != Space::param);
    if (!is_hidden && may_reach(*variable, access)) test_variable(*variable, access, bits);
  }
  const bool generic = access.space == Space::generic;
  if ((generic || access.space == Space::local) && !access.atomic) test_hidden("stack", access, generic);
  if (generic && access.use == Use::read) test_hidden("parameters", access, false);
}

void RangeTests::test_string() {
  code_("mov.pred %tt_inside, 0;");
  for (const Variable* const variable : surroundings_.variables) {
    if (is_string_literal(*variable)) test_variable(*variable, {}, 64);
  }
}

int RangeTests::slot_number(const GuardPlan::Slot& slot) {
  const auto number = static_cast<int>(std::ranges::find(plan_.slots, slot) - plan_.slots.begin());
  if (number == std::ssize(plan_.slots)) plan_.slots.push_back(slot);
  return number;
}

}  // namespace tt::ptx
