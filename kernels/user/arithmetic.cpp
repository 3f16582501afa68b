#include "kernels/user/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

namespace tt::rtc {
namespace {

constexpr std::size_t longest_expression = 200;

struct NotArithmetic {};

class Calculator {
 public:
  Calculator(Tokens tokens, const Lookup& lookup) : rest_(tokens), lookup_(lookup) {}

  Quantity whole_expression() {
    const Quantity result = shift();
    if (!rest_.empty() || !std::isfinite(result.value)) throw NotArithmetic{};
    return result;
  }

 private:
  bool take(std::string_view token) {
    if (rest_.empty() || rest_[0] != token) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  Tokens take_brackets() {
    if (rest_.empty()) throw NotArithmetic{};
    const Tokens content = inside(rest_, 0);
    rest_ = rest_.subspan(after_closing(rest_, 0));
    return content;
  }

  Quantity of(Tokens tokens) const { return Calculator(tokens, lookup_).whole_expression(); }

  static Quantity converted(Quantity number, std::string_view type) {
    const bool whole = type != "float" && type != "double";
    return {whole ? std::trunc(number.value) : number.value, whole};
  }

  Quantity shift() {
    Quantity left = sum();
    if (take("<") && take("<")) left.value *= std::exp2(sum().value);
    if (take(">") && take(">")) left.value = std::floor(left.value / std::exp2(sum().value));
    return left;
  }

  Quantity sum() {
    Quantity left = product();
    for (bool adds = false; (adds = take("+")) || take("-");) {
      const Quantity right = product();
      left = {adds ? left.value + right.value : left.value - right.value, left.whole && right.whole};
    }
    return left;
  }

  Quantity product() {
    Quantity left = factor();
    while (!rest_.empty() && (rest_[0] == "*" || rest_[0] == "/" || rest_[0] == "%")) {
      const char operation = std::exchange(rest_, rest_.subspan(1))[0][0];
      const Quantity right = factor();
      left.whole = left.whole && right.whole;
      if (operation == '*') left.value *= right.value;
      if (operation == '%') left.value = std::fmod(left.value, right.value);
      if (operation == '/') left.value = left.whole ? std::trunc(left.value / right.value) : left.value / right.value;
    }
    return left;
  }

  Quantity factor() {
    if (rest_.empty()) throw NotArithmetic{};
    if (take("-")) {
      const Quantity negated = factor();
      return {-negated.value, negated.whole};
    }
    if (rest_[0] == "(") {
      const Tokens content = take_brackets();
      return size_of_builtin(spelling(content)) ? converted(factor(), spelling(content)) : of(content);
    }
    const std::string word(std::exchange(rest_, rest_.subspan(1))[0]);
    return is_identifier(word) ? named(word) : number(word);
  }

  static Quantity number(const std::string& word) {
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (end == word.c_str()) throw NotArithmetic{};
    return {value, word.starts_with("0x") || word.find_first_of(".eE") == std::string::npos};
  }

  Quantity named(std::string name) {
    if (name == "true" || name == "false") return {name == "true" ? 1.0 : 0.0, true};
    if (name == "static_cast") name = spelling(take_brackets());
    if (!rest_.empty() && rest_[0] == "(") return called(name, take_brackets());
    while (take(".") && !rest_.empty()) (name += '.') += std::exchange(rest_, rest_.subspan(1))[0];
    if (const auto value = lookup_(name)) return *value;
    throw NotArithmetic{};
  }

  Quantity called(const std::string& function, Tokens arguments) const {
    if (const auto size = size_of_builtin(spelling(arguments)); size && function == "sizeof")
      return {1.0 * size->first, true};
    if (size_of_builtin(function)) return converted(of(arguments), function);
    if (function == "ceil" || function == "floor")
      return {(function == "ceil" ? std::ceil(of(arguments).value) : std::floor(of(arguments).value))};
    const std::vector<Tokens> both = comma_list(arguments, false);
    if (both.size() != 2 || (function != "min" && function != "max")) throw NotArithmetic{};
    return (of(both[0]).value < of(both[1]).value) == (function == "min") ? of(both[0]) : of(both[1]);
  }

  Tokens rest_;
  const Lookup& lookup_;
};

}  // namespace

std::optional<Quantity> evaluate(Tokens expression, const Lookup& lookup) try {
  if (expression.size() > longest_expression) return std::nullopt;
  return Calculator(expression, lookup).whole_expression();
} catch (const NotArithmetic&) {
  return std::nullopt;
}

std::optional<std::pair<int, int>> size_of_builtin(std::string_view type) {
  static const std::map<std::string_view, int> sizes{
      {"bool", 1},     {"char", 1},    {"uchar", 1}, {"uint8_t", 1}, {"int8_t", 1}, {"short", 2}, {"ushort", 2},
      {"uint16_t", 2}, {"int16_t", 2}, {"half", 2},  {"__half", 2},  {"int", 4},    {"uint", 4},  {"unsigned", 4},
      {"uint32_t", 4}, {"int32_t", 4}, {"float", 4}, {"double", 8},  {"size_t", 8}, {"long", 8}};
  if (type.starts_with("unsigned ")) type.remove_prefix(9);
  const bool is_vector = !type.empty() && type.back() >= '1' && type.back() <= '4';
  const int lanes = is_vector ? type.back() - '0' : 1;
  const auto found = sizes.find(type.substr(0, type.size() - static_cast<int>(is_vector)));
  return found == sizes.end() ? std::nullopt : std::optional(std::pair(found->second * lanes, lanes));
}

}  // namespace tt::rtc
