#include "kernels/user/ptx/trace.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace tt::ptx {
namespace {

using Known = std::optional<long long>;

/// The nth known symbol lies at n + 1 times this.
constexpr long long symbol_spacing = 1LL << 24;

long long wrapped(unsigned long long value) { return static_cast<long long>(value); }

Known compared(const Statement& test, long long a, long long b) {
  if (test.has("eq") || test.has("ne")) return (a == b) == test.has("eq");
  if (test.has("lt") || test.has("ge")) return (a < b) == test.has("lt");
  if (test.has("gt") || test.has("le")) return (a > b) == test.has("gt");
  return std::nullopt;
}

/// Indices are far from any overflow, so all are taken as signed numbers of 64 bits.
Known computed(const Statement& instruction, const std::vector<long long>& in) {
  const std::string_view operation = instruction.operation();
  const auto a = static_cast<unsigned long long>(in.at(0));
  if (operation == "mov" || operation == "cvt" || operation == "cvta") return in[0];
  if (operation == "neg") return wrapped(-a);
  if (operation == "not") return instruction.has("pred") ? 1 - in[0] : wrapped(~a);
  if (in.size() < 2 || instruction.has("hi")) return std::nullopt;
  const auto b = static_cast<unsigned long long>(in[1]);
  static const std::map<std::string_view, long long (*)(unsigned long long, unsigned long long)> binary{
      {"add", [](auto x, auto y) { return wrapped(x + y); }},
      {"sub", [](auto x, auto y) { return wrapped(x - y); }},
      {"mul", [](auto x, auto y) { return wrapped(x * y); }},
      {"mul24", [](auto x, auto y) { return wrapped(x * y); }},
      {"and", [](auto x, auto y) { return wrapped(x & y); }},
      {"or", [](auto x, auto y) { return wrapped(x | y); }},
      {"xor", [](auto x, auto y) { return wrapped(x ^ y); }},
      {"shl", [](auto x, auto y) { return wrapped(x << y % 64); }},
      {"shr", [](auto x, auto y) { return wrapped(x) >> y % 64; }},
      {"min", [](auto x, auto y) { return std::min(wrapped(x), wrapped(y)); }},
      {"max", [](auto x, auto y) { return std::max(wrapped(x), wrapped(y)); }}};
  if (const auto found = binary.find(operation); found != binary.end()) return found->second(a, b);
  if (operation == "div" && in[1] > 0) return in[0] / in[1];
  if (operation == "rem" && in[1] > 0) return in[0] % in[1];
  if (operation == "setp" && in.size() == 2) return compared(instruction, in[0], in[1]);
  if (operation == "selp") return in.at(2) != 0 ? in[0] : in[1];
  if (operation == "mad" || operation == "mad24") return wrapped(a * b + in.at(2));
  return std::nullopt;
}

class Tracer {
 public:
  Tracer(const std::map<std::string, std::vector<unsigned char>>& known, const Thread& thread) {
    for (const auto& [symbol, bytes] : known) {
      memory_.push_back(&bytes);
      values_[symbol] = std::ssize(memory_) * symbol_spacing;
    }
    for (int axis = 0; axis < 3; ++axis) {
      for (const auto& [name, index] : {std::pair{"tid", thread.thread},
                                        {"ctaid", thread.block},
                                        {"ntid", thread.block_size},
                                        {"nctaid", thread.grid_size}})
        values_[fmt::format("%{}.{}", name, "xyz"[axis])] = index.at(axis);
    }
  }

  void step(const Statement& instruction) {
    const std::vector<Access> accesses = known_accesses_of(instruction);
    for (const Access& access : accesses) note(access);
    const std::vector<std::string> results = instruction.results();
    const bool negated = instruction.predicate.starts_with('!');
    if (instruction.operation() == "bra" && !std::exchange(has_branched_, true))
      found.first_branch = value(instruction.predicate.substr(negated ? 1 : 0));
    if (results.empty() || value(instruction.predicate.substr(negated ? 1 : 0)) == static_cast<long long>(negated))
      return;
    std::vector<Known> values(results.size());
    if (instruction.operation() == "ld" && accesses.size() == 1) {
      for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = loaded(accesses[0], lane, values.size());
    } else if (results.size() == 1 && accesses.empty() && !instruction.has("f32") && !instruction.has("f64")) {
      values[0] = result_of(instruction);
    }
    for (std::size_t lane = 0; lane < values.size(); ++lane) values_[results[lane]] = values[lane];
  }

  Trace found;

 private:
  Known value(const std::string& operand) const {
    const auto named = values_.find(operand);
    return named != values_.end() ? named->second : literal(operand);
  }

  Known address_of(const Access& access) const {
    const Known base = value(access.base);
    return base ? Known(wrapped(static_cast<unsigned long long>(*base) + access.offset)) : std::nullopt;
  }

  void note(const Access& access) {
    if (access.space != Space::generic && access.space != Space::global) return;
    TracedAccess& traced = found.accesses.emplace_back(TracedAccess{access, address_of(access)});
    if (access.coordinates.size() != 2) return;
    if (const Known x = value(access.coordinates[0]), y = value(access.coordinates[1]); x && y)
      traced.coordinates = {*x, *y};
  }

  Known loaded(const Access& access, std::size_t lane, std::size_t lanes) const {
    const long long address = address_of(access).value_or(0);
    const long long symbol = address / symbol_spacing - 1;
    const std::size_t size = access.width / lanes;
    const std::size_t offset = address % symbol_spacing + lane * size;
    if (symbol < 0 || symbol >= std::ssize(memory_) || offset + size > memory_[symbol]->size() || size > 8)
      return std::nullopt;
    long long number = 0;
    std::memcpy(&number, &(*memory_[symbol])[offset], size);
    return size == 4 ? static_cast<int>(number) : number;
  }

  Known result_of(const Statement& instruction) const {
    std::vector<long long> in;
    for (const std::string& operand : std::span(instruction.operands).subspan(1)) {
      const Known known = value(operand);
      if (!known) return std::nullopt;
      in.push_back(*known);
    }
    return in.empty() ? std::nullopt : computed(instruction, in);
  }

  std::vector<const std::vector<unsigned char>*> memory_;
  std::map<std::string, Known> values_;
  bool has_branched_ = false;
};

}  // namespace

Trace trace(const Function& entry, const std::map<std::string, std::vector<unsigned char>>& known,
            const Thread& thread) {
  Tracer tracer(known, thread);
  for (const Statement& statement : entry.body) tracer.step(statement);
  return std::move(tracer.found);
}

}  // namespace tt::ptx
