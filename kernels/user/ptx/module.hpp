// A parser for NVRTC's PTX output, including inline assembly. It parses only as much as the guard needs.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tt::ptx {

enum class Space : std::uint8_t { generic, global, shared, local, constant, param };

/// The name of a state space as an opcode spells it. Empty for generic addresses.
std::string_view name_of(Space space);

struct Variable {
  static constexpr long long dynamic = -1;

  std::string name;
  Space space = Space::global;
  long long size = 0;  ///< The size in bytes, or `dynamic` for `extern __shared__`.
  int alignment = 1;
  std::string declaration;  ///< The declaration's text, without the semicolon.

  /// The initialiser of an array of bytes, which may be shorter than the array.
  std::string initial_bytes() const;
};

struct Statement {
  enum class Kind : std::uint8_t { instruction, label, other };

  Kind kind = Kind::other;
  std::string opcode;     ///< For example "ld.global.u32". For the other kinds, the label's name or the whole text.
  std::string predicate;  ///< "%p1", "!%p1" or empty.
  std::vector<std::string> operands;
  std::map<std::string, int> registers;  ///< The width in bits of each register that the statement names.
  std::string place;                     ///< The "FILE:LINE" in the user's code that the statement comes from.

  /// The opcode's first word.
  std::string_view operation() const { return std::string_view(opcode).substr(0, opcode.find('.')); }

  /// Whether the opcode has this modifier, that is, one of the words after its first.
  bool has(std::string_view modifier) const;

  /// The destination registers: those in the first operand, if that operand is a result.
  std::vector<std::string> results() const;

  std::string text() const;
};

struct Function {
  std::string name;
  bool is_entry = false;
  std::string head;  ///< The text before the function's name.
  std::vector<Variable> parameters;
  std::string tail;  ///< Directives such as `.maxntid`.
  std::vector<Variable> locals;
  std::vector<Statement> body;            ///< The statements, without variable declarations.
  std::set<std::string> named_registers;  ///< The registers that are not part of a numbered series.
};

struct Module {
  std::string preamble;
  std::vector<Variable> variables;  ///< Includes the functions' shared variables.
  std::vector<Function> functions;  ///< Only functions that have a definition.

  /// Parses PTX. Each statement's `place` is its innermost source line in a file that `is_users` accepts. Throws an
  /// `Error` for text that it does not understand.
  static Module parse(std::string_view text, const std::function<bool(const std::string& file)>& is_users);

  const Function* function(std::string_view name) const;
  const Variable* variable(std::string_view name) const;
};

/// The names and numbers in an operand.
std::vector<std::string> words_in(std::string_view operand);

/// The value of an integer literal.
std::optional<long long> literal(std::string_view operand);

/// Splits an operand such as "{a, b}", "(a, b)" or "[a, {b, c}]" into its parts. Any other operand is returned whole.
std::vector<std::string> parts_of(std::string_view operand);

/// The width of a PTX type, such as 32 for "u32". Empty if the word is not a type.
std::optional<int> bits_of_type(std::string_view word);

}  // namespace tt::ptx
