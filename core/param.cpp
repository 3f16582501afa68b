#include "core/param.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace tt {
namespace {

void check_range(const ParamSpec& spec, double number) {
  const bool inside = number >= spec.range.low && number <= spec.range.high;
  if (!inside) throw UsageError("{} must be from {} to {}, not {}", spec.key, spec.range.low, spec.range.high, number);
}

void check_matrix(const ParamInfo& param, const NumberRows& rows) {
  if (rows.empty() || rows[0].empty()) throw UsageError("{} holds no numbers", param.spec.key);
  for (const auto& row : rows) {
    if (row.size() != rows[0].size()) {
      throw UsageError("{} has rows of {} and of {} numbers", param.spec.key, rows[0].size(), row.size());
    }
    for (const double number : row) check_range(param.spec, number);
  }
  if (param.style != ParamStyle::usual && (rows.size() != 1 || std::ssize(rows[0]) != param.capacity))
    throw UsageError("{} is {} numbers with spaces between them", param.spec.key, param.capacity);
  if (std::ssize(rows) * std::ssize(rows[0]) > param.capacity) {
    throw UsageError("{} holds at most {} numbers, not {}x{}", param.spec.key, param.capacity, rows.size(),
                     rows[0].size());
  }
}

}  // namespace

Range usual_slider(double initial, bool real) {
  return {std::min(2 * initial, 0.0), std::max(2 * initial, real ? 1.0 : 10.0)};
}

double parse_number(const char* key, std::string_view text) {
  std::string_view digits = text;
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  double number = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, number);
  if (error != std::errc{} || end != last || !std::isfinite(number)) {
    throw UsageError("{} must be a finite number, not '{}'", key, text);
  }
  return number;
}

std::optional<long long> parse_count(std::string_view text) {
  long long count = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, count);
  if (error != std::errc{} || end != last || text.starts_with('-')) return std::nullopt;
  return count;
}

std::vector<std::string> ParamInfo::choices() const { return split(spec.choices, "|"); }

void ParamInfo::check(const Value& value) const {
  if (value.index() != initial.index()) {
    constexpr std::array kinds{"a number", "a text", "rows of numbers"};
    throw UsageError("{} must be {}, not {}", spec.key, kinds.at(initial.index()), kinds.at(value.index()));
  }
  if (const auto* number = std::get_if<double>(&value)) {
    check_range(spec, *number);
    if (kind == ParamKind::integer && *number != std::floor(*number)) {
      throw UsageError("{} must be a whole number, not {}", spec.key, *number);
    }
  } else if (const auto* rows = std::get_if<NumberRows>(&value)) {
    check_matrix(*this, *rows);
  } else if (const auto& text = std::get<std::string>(value); kind == ParamKind::choice) {
    const auto known = choices();
    if (std::ranges::count(known, text) == 0)
      throw UsageError("unknown {} '{}'; {}", spec.key, text, suggest(text, known));
  } else if (kind == ParamKind::text && std::ssize(text) > capacity) {
    throw UsageError("{} has at most {} letters, and '{}' has more", spec.key, capacity, text);
  }
}

Value ParamInfo::parse(std::string_view text) const {
  Value value = std::string(text);
  if (kind == ParamKind::real || kind == ParamKind::integer) value = parse_number(spec.key, text);
  if (kind == ParamKind::matrix) {
    NumberRows rows;
    for (const std::string& line : split(text, ";\n")) {
      std::vector<double> row;
      for (const std::string& word : split(line, " \t\r")) row.push_back(parse_number(spec.key, word));
      if (!row.empty()) rows.push_back(std::move(row));
    }
    value = std::move(rows);
  }
  check(value);
  return value;
}

std::string to_text(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  std::vector<std::string> lines;
  for (const auto& row : std::get<NumberRows>(value)) lines.push_back(fmt::format("{}", fmt::join(row, " ")));
  return fmt::format("{}", fmt::join(lines, "; "));
}

double widen(float value) { return parse_number("a value", fmt::format("{}", value)); }

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

}  // namespace tt
