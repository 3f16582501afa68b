// PTX as NVRTC writes it, inline assembly included, taken apart as far as the guard needs.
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

/// As an opcode spells it. Empty for generic addresses.
std::string_view name_of(Space space);

struct Variable {
  static constexpr long long dynamic = -1;

  std::string name;
  Space space = Space::global;
  long long size = 0;  ///< In bytes. It is `dynamic` for `extern __shared__`.
  int alignment = 1;
  std::string declaration;  ///< With no semicolon.

  /// The initialiser of an array of bytes, which may be shorter than the array.
  std::string initial_bytes() const;
};

struct Statement {
  enum class Kind : std::uint8_t { instruction, label, other };

  Kind kind = Kind::other;
  std::string opcode;     ///< "ld.global.u32". For the other kinds, the label's name or the whole text.
  std::string predicate;  ///< "%p1", "!%p1" or nothing.
  std::vector<std::string> operands;
  std::map<std::string, int> registers;  ///< The bits of those that it names.
  std::string place;                     ///< "FILE:LINE" of the user's code that it comes from.

  /// The opcode's first word.
  std::string_view operation() const { return std::string_view(opcode).substr(0, opcode.find('.')); }

  /// Whether that is among the opcode's later words.
  bool has(std::string_view modifier) const;

  /// The registers that its first operand names, if that is a result.
  std::vector<std::string> results() const;

  std::string text() const;
};

struct Function {
  std::string name;
  bool is_entry = false;
  std::string head;  ///< All before the name.
  std::vector<Variable> parameters;
  std::string tail;  ///< Directives such as `.maxntid`.
  std::vector<Variable> locals;
  std::vector<Statement> body;            ///< Without the declarations of variables.
  std::set<std::string> named_registers;  ///< Those that are not of a numbered series.
};

struct Module {
  std::string preamble;
  std::vector<Variable> variables;  ///< Functions' shared variables too.
  std::vector<Function> functions;  ///< Those that are defined.

  /// A place is the innermost line in a file that `is_users`. Throws an `Error` for text that it does not understand.
  static Module parse(std::string_view text, const std::function<bool(const std::string& file)>& is_users);

  const Function* function(std::string_view name) const;
  const Variable* variable(std::string_view name) const;
};

/// The names and numbers in an operand.
std::vector<std::string> words_in(std::string_view operand);

/// The value of an integer literal.
std::optional<long long> literal(std::string_view operand);

/// The parts of "{a, b}", "(a, b)" or "[a, {b, c}]". Any other operand is its own only part.
std::vector<std::string> parts_of(std::string_view operand);

/// 32 for "u32". Nothing for a word that is no type.
std::optional<int> bits_of_type(std::string_view word);

}  // namespace tt::ptx
