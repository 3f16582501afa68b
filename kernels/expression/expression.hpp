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
    std::size_t offset = 0;  ///< The byte offset of the term's token in the text.
  };

  /// Parses `text`. On a syntax error, throws a `UsageError` that gives the column.
  explicit Expression(std::string text);

  /// Describes a position for an error message, such as "column 5 of 'r + * g'".
  std::string place_of(std::size_t offset) const;

  /// Whether the expression refers to the input or stage named `image`.
  bool mentions(std::string_view image) const;

  /// The text with every reference to `image` changed to `replacement`.
  std::string renamed(std::string_view image, std::string_view replacement) const;

  std::string text;
  std::vector<Term> terms;         ///< In postfix order.
  std::vector<std::string> names;  ///< The distinct names, in the order of their first use.
};

/// How an expression spells the name of an input or stage, in which a '-' would be read as a minus.
std::string name_in_expression(std::string_view image);

}  // namespace tt
