// The syntax of `expr`. docs/expressions.md describes the language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "kernels/filters/combine/formula.hpp"

namespace tt {

/// A parsed expression, whose names are not resolved yet: that depends on the images that the stage can see.
struct Expression {
  static constexpr int most_letters = Formula::most_instructions;
  static constexpr int most_nesting = 24;

  /// A name if `name` is set, and otherwise an operation. A `constant` holds `number`, as does a `channel`.
  struct Term {
    Opcode opcode = Opcode::constant;
    float number = 0;
    std::string name;
    std::size_t offset = 0;  ///< Of its token, in bytes.
  };

  /// Throws a `UsageError` that gives the column.
  explicit Expression(std::string text);

  /// "column 5 of 'r + * g'".
  std::string place_of(std::size_t offset) const;

  /// Whether one of its names stands for this input or stage.
  bool mentions(std::string_view image) const;

  /// The text with another image in that one's place.
  std::string renamed(std::string_view image, std::string_view replacement) const;

  std::string text;
  std::vector<Term> terms;         ///< In postfix order.
  std::vector<std::string> names;  ///< Each once, in the order of their first use.
};

/// How an expression spells an input's or a stage's name, whose '-' would be a minus.
std::string name_in_expression(std::string_view image);

}  // namespace tt
