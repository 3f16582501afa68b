#include "kernels/user/ptx/origins.hpp"

#include <algorithm>

namespace tt::ptx {

Origins::Origins(const Module& module, const Function& function) {
  for (const auto* const variables : {&module.variables, &function.locals, &function.parameters}) {
    for (const Variable& variable : *variables) symbols_.insert(variable.name);
  }
  for (const Variable& parameter : function.parameters) {
    if (function.is_entry) kernel_parameters_.insert(parameter.name);
  }
  find_exact(function);

  std::vector<std::tuple<const Statement*, std::string, std::size_t>> definitions;
  for (const Statement& statement : function.body) {
    for (std::size_t lane = 0; const std::string& name : statement.results()) {
      if (statement.registers.at(name) >= 32 && !statement.has("f32")) definitions.emplace_back(&statement, name, lane);
      ++lane;
    }
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [statement, name, lane] : definitions) {
      Traced next = result_of(*statement, lane);
      Traced& known = registers_[name];
      next.origins.insert(known.origins.begin(), known.origins.end());
      next.unknown = next.unknown || known.unknown;
      changed = std::exchange(known, next) != next || changed;
    }
  }
}

void Origins::find_exact(const Function& function) {
  std::map<std::string, int> definitions;
  for (const Statement& statement : function.body) {
    for (const std::string& name : statement.results()) ++definitions[name];
  }
  for (const Statement& statement : function.body) {
    const std::vector<std::string>& operands = statement.operands;
    const std::string_view operation = statement.operation();
    if ((operation != "mov" && operation != "cvta" && operation != "add") || operands.size() < 2 ||
        definitions[operands[0]] != 1)
      continue;
    const auto from = exact(operands[1]);
    const std::optional<long long> added = operation == "add" ? literal(operands.back()) : 0;
    if (from && added) exact_[operands[0]] = {from->first, from->second + *added};
  }
}

std::optional<std::pair<std::string, long long>> Origins::exact(const std::string& name) const {
  if (symbols_.contains(name)) return std::pair(name, 0LL);
  const auto found = exact_.find(name);
  return found == exact_.end() ? std::nullopt : std::optional(found->second);
}

Origins::Traced Origins::traced(const std::string& name) const {
  if (symbols_.contains(name)) return {{{name}}};
  const auto found = registers_.find(name);
  return found == registers_.end() ? Traced{} : found->second;
}

std::set<Origin> Origins::of(const std::string& name) const {
  const Traced value = traced(name);
  return value.unknown ? std::set<Origin>() : value.origins;
}

Origins::Traced Origins::result_of(const Statement& instruction, std::size_t lane) const {
  const std::string_view operation = instruction.operation();
  const bool wide = instruction.has("u64") || instruction.has("b64") || instruction.has("s64");
  if (operation == "ld" && wide) {
    const std::vector<Access> accesses = known_accesses_of(instruction);
    const Access access = accesses.empty() ? Access{} : accesses[0];
    const auto from = exact(access.base);
    if (!from || !kernel_parameters_.contains(from->first)) return {.unknown = true};
    return {{{from->first, from->second + access.offset + 8 * static_cast<long long>(lane)}}};
  }
  // A pointer may also have been in memory, in another lane, or in two halves.
  const bool joins = operation == "mov" && instruction.operands.back().starts_with('{');
  if (operation == "atom" || operation == "ldu" || joins) return {.unknown = wide};

  // Products and shifts are indices. So is what a number of 32 bits is widened to, unless it is a shared address.
  static const std::set<std::string_view> keeping{"mov", "cvta", "cvt",  "add", "sub", "and",
                                                  "or",  "xor",  "selp", "min", "max", "mad"};
  Traced result;
  if (!keeping.contains(operation)) return result;
  for (const std::string& operand : std::span(instruction.operands).subspan(operation == "mad" ? 3 : 1)) {
    for (const std::string& word : words_in(operand)) {
      const Traced part = traced(word);
      result.origins.insert(part.origins.begin(), part.origins.end());
      result.unknown = result.unknown || part.unknown;
    }
  }
  if (instruction.registers.at(instruction.results().at(lane)) < 64) {
    std::erase_if(result.origins, [](const Origin& origin) { return origin.loaded_at.has_value(); });
    result.unknown = false;
  }
  return result;
}

}  // namespace tt::ptx
