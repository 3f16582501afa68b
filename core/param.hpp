// Parameters at run time: their values, and those values as text.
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

/// A number, a text (also the name of a choice or an image, or a path), or a matrix.
using Value = std::variant<double, std::string, NumberRows>;

enum class ParamKind : std::uint8_t { real, integer, choice, text, matrix, image, file };

/// A matrix with any style but the first is one row of exactly `capacity` numbers.
enum class ParamStyle : std::uint8_t { usual, vector, colour, mouse };

struct ParamInfo {
  ParamSpec spec;
  ParamKind kind = ParamKind::real;
  Value initial;
  int capacity = 0;  ///< The most letters in a text, or numbers in a matrix.
  ParamStyle style = ParamStyle::usual;
  bool of_build =
      false;  ///< A kernel file is built again when it changes. Presets hold it only if it has been changed.

  bool gives_image() const { return kind == ParamKind::image || kind == ParamKind::file; }
  std::vector<std::string> choices() const;

  /// Throws a `UsageError` unless this parameter can take `value`.
  void check(const Value& value) const;

  /// The checked value that `text` spells.
  Value parse(std::string_view text) const;
};

/// For a number that has no range of its own to drag over.
Range usual_slider(double initial, bool real);

/// Throws a `UsageError` about `key` unless `text` is a finite number.
double parse_number(const char* key, std::string_view text);

/// The number that all of `text` spells in decimal digits, if it does.
std::optional<long long> parse_count(std::string_view text);

/// The text that `ParamInfo::parse` reads back.
std::string to_text(const Value& value);

/// The double that prints as `value` does, so that 0.1F is saved as 0.1.
double widen(float value);

/// The parts of `text` between any of `separators`. Empty parts are left out.
std::vector<std::string> split(std::string_view text, std::string_view separators);

}  // namespace tt
