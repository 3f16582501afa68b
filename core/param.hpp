// Filter parameters at run time: their values, and conversion to and from text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/param_spec.hpp"

namespace tt {

using NumberRows = std::vector<std::vector<double>>;

/// A parameter's value: a number, a string or a matrix. Choices, image names and paths are strings too.
using Value = std::variant<double, std::string, NumberRows>;

enum class ParamKind : std::uint8_t { real, integer, choice, text, matrix, image, file };

/// How a matrix parameter is presented. With any style but `usual`, it is one row of exactly `capacity` numbers.
enum class ParamStyle : std::uint8_t { usual, vector, colour, mouse };

struct ParamInfo {
  ParamSpec spec;
  ParamKind kind = ParamKind::real;
  Value initial;
  int capacity = 0;  ///< The maximum number of characters in a text, or of elements in a matrix.
  ParamStyle style = ParamStyle::usual;
  /// Changing this parameter recompiles the kernel file. Presets store it only if it has been changed.
  bool of_build = false;

  bool gives_image() const { return kind == ParamKind::image || kind == ParamKind::file; }
  std::vector<std::string> choices() const;

  /// Throws a `UsageError` unless this parameter can take `value`.
  void check(const Value& value) const;

  /// Parses `text` as a value of this parameter, and validates it.
  Value parse(std::string_view text) const;
};

/// Returns a default slider range for a number that does not declare one.
Range usual_slider(double initial, bool real);

/// Parses a finite number. Throws a `UsageError` that names `key` if `text` is anything else.
double parse_number(const char* key, std::string_view text);

/// Parses a whole number. Returns nothing unless all of `text` is decimal digits.
std::optional<long long> parse_count(std::string_view text);

/// Formats a value as text that `ParamInfo::parse` reads back.
std::string to_text(const Value& value);

/// Returns the double that has the same decimal form as `value`, so that 0.1F is saved as 0.1.
double widen(float value);

/// Splits `text` at any of the characters in `separators`. Empty parts are left out.
std::vector<std::string> split(std::string_view text, std::string_view separators);

}  // namespace tt
