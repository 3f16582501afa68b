#include "kernels/user/ptx/access.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt::ptx {
namespace {

/// They touch no memory and cannot fault, or else the guard has a rule of its own for them.
const std::set<std::string, std::less<>>& harmless_operations() {
  static const auto names = split(
      "abs activemask add addc and bfe bfi bfind bmsk bra brev brkpt brx call clz cnot copysign cos cvt cvta div dp2a "
      "dp4a ex2 "
      "exit fence fma fns isspacep lg2 lop3 mad mad24 madc match max membar min mma mov movmatrix mul mul24 nanosleep "
      "neg not or "
      "popc prmt rcp redux rem ret rsqrt sad selp set setp shf shfl shl shr sin slct sqrt sub subc szext tanh testp "
      "trap "
      "vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 vote vset "
      "vset2 vset4 "
      "vshl vshr vsub vsub2 vsub4 xor createpolicy prefetch prefetchu",
      " ");
  static const std::set<std::string, std::less<>> all(names.begin(), names.end());
  return all;
}

[[noreturn]] void refuse(const Statement& instruction) { throw Error("the instruction {}", instruction.opcode); }

int width_of(const Statement& instruction) {
  int lanes = 1;
  int bits = 0;
  for (const std::string& word : split(instruction.opcode, ".")) {
    if (word == "v2" || word == "v4" || word == "v8") lanes = word[1] - '0';
    bits = bits_of_type(word).value_or(bits);
  }
  if (bits == 0) refuse(instruction);
  return lanes * bits / 8;
}

Space space_of(const Statement& instruction) {
  for (const Space space : {Space::global, Space::shared, Space::local, Space::constant, Space::param}) {
    if (instruction.has(name_of(space))) return space;
  }
  return Space::generic;
}

/// `[base]`, `[base+offset]` or `[handle, {x, y}]`.
Access addressed(const Statement& instruction, int operand, Access access) {
  const std::string& text = instruction.operands.at(operand);
  if (!text.starts_with('[') || !text.ends_with(']')) refuse(instruction);
  const std::vector<std::string> parts = parts_of(text);
  const std::vector<std::string> terms = split(parts.at(0), "+ \t");
  const std::optional<long long> offset = terms.size() == 2 ? literal(terms[1]) : 0;
  if (terms.empty() || terms.size() > 2 || parts.size() > (access.has_handle() ? 2 : 1) || !offset ||
      words_in(terms[0]) != std::vector{terms[0]})
    refuse(instruction);
  access.operand = operand;
  access.base = terms[0];
  access.offset = *offset;
  if (parts.size() == 2) access.coordinates = parts_of(parts[1]);
  return access;
}

std::vector<Access> copy_accesses(const Statement& copy) {
  if (copy.has("commit_group") || copy.has("wait_group") || copy.has("wait_all")) return {};
  const std::vector<std::string>& operands = copy.operands;
  const bool plain = (copy.has("ca") || copy.has("cg")) && (operands.size() == 3 || operands.size() == 4);
  const std::optional<long long> size = plain ? literal(operands[2]) : std::nullopt;
  if (!size) refuse(copy);
  const auto width = static_cast<int>(*size);
  if (literal(operands.back()) != size) throw Error("an asynchronous copy that fills with zeros");
  return {addressed(copy, 0, {Use::write, Space::shared, false, width}),
          addressed(copy, 1, {Use::read, Space::global, false, width})};
}

Access handle_access(const Statement& instruction) {
  const std::string_view operation = instruction.operation();
  if (operation == "txq") return addressed(instruction, 1, {Use::texture});
  if (operation == "suq") return addressed(instruction, 1, {Use::surface_read});
  if (!instruction.has("2d"))
    throw Error("a texture or a surface that is not two-dimensional ({})", instruction.opcode);
  if (operation == "tex" || operation == "tld4") return addressed(instruction, 1, {Use::texture});
  if (!instruction.has("b")) refuse(instruction);
  const bool writes = operation == "sust";
  Access access = addressed(instruction, writes ? 0 : 1,
                            {writes ? Use::surface_write : Use::surface_read, {}, false, width_of(instruction)});
  if (access.coordinates.size() != 2) refuse(instruction);
  return access;
}

/// Barriers that count threads can wait for ever, with no loop that a deadline could end.
void check_barrier(const Statement& barrier) {
  if (barrier.has("warp")) return;
  const std::size_t number = barrier.has("red") ? 1 : 0;
  if ((!barrier.has("sync") && !barrier.has("red")) || barrier.operands.size() != 2 * number + 1 ||
      literal(barrier.operands[number]) != 0)
    throw Error("a named barrier ({})", barrier.opcode);
}

}  // namespace

std::vector<Access> accesses_of(const Statement& instruction) {
  if (instruction.kind != Statement::Kind::instruction) return {};
  const std::string_view operation = instruction.operation();
  const auto is_any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, operation) > 0;
  };
  if (harmless_operations().contains(operation)) return {};
  if (instruction.opcode.find("cluster") != std::string::npos || instruction.has("bulk")) refuse(instruction);
  if (is_any({"bar", "barrier"})) {
    check_barrier(instruction);
    return {};
  }
  if (operation == "cp") return copy_accesses(instruction);
  if (is_any({"tex", "tld4", "txq", "suq", "suld", "sust"})) return {handle_access(instruction)};
  if (!is_any({"ld", "ldu", "st", "atom", "red"}) || instruction.has("async") || instruction.has("mmio"))
    refuse(instruction);
  return {addressed(instruction, is_any({"st", "red"}) ? 0 : 1,
                    {is_any({"ld", "ldu"}) ? Use::read : Use::write, space_of(instruction), is_any({"atom", "red"}),
                     width_of(instruction)})};
}

std::vector<Access> known_accesses_of(const Statement& instruction) try {
  return accesses_of(instruction);
} catch (const Error&) {
  return {};
}

std::optional<std::size_t> lane_mask_of(const Statement& instruction) {
  const std::string_view operation = instruction.operation();
  const bool takes_mask = operation == "shfl" || operation == "vote" || operation == "match" || operation == "redux" ||
                          (operation == "bar" && instruction.has("warp"));
  if (!takes_mask || !instruction.has("sync")) return std::nullopt;
  return instruction.operands.size() - 1;
}

std::optional<Call> Call::of(const Statement& instruction) {
  if (instruction.kind != Statement::Kind::instruction || instruction.operation() != "call") return std::nullopt;
  std::span<const std::string> operands = instruction.operands;
  Call call;
  if (!operands.empty() && operands[0].starts_with('(')) call.result = std::exchange(operands, operands.subspan(1))[0];
  if (operands.empty() || operands.size() > 2 || instruction.registers.contains(operands[0]))
    throw Error("a call through a function pointer or of a virtual function");
  call.function = operands[0];
  if (operands.size() == 2) call.arguments = parts_of(operands[1]);
  return call;
}

std::vector<std::string> Call::operands() const {
  std::vector<std::string> all{result, function, fmt::format("({})", fmt::join(arguments, ", "))};
  std::erase(all, "");
  return all;
}

}  // namespace tt::ptx
