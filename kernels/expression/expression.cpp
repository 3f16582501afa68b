#include "kernels/expression/expression.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <ranges>

namespace tt {
namespace {

struct Operator {
  std::string_view spelling;
  Opcode opcode;
  int precedence;
};

constexpr int comparing = 3;
constexpr int of_signs = 6;

/// One that starts like another comes first.
constexpr auto operators = std::to_array<Operator>({{"||", Opcode::logical_or, 1},
                                                    {"&&", Opcode::logical_and, 2},
                                                    {"<=", Opcode::less_equal, comparing},
                                                    {">=", Opcode::greater_equal, comparing},
                                                    {"==", Opcode::equal, comparing},
                                                    {"!=", Opcode::unequal, comparing},
                                                    {"<", Opcode::less, comparing},
                                                    {">", Opcode::greater, comparing},
                                                    {"+", Opcode::add, 4},
                                                    {"-", Opcode::subtract, 4},
                                                    {"**", Opcode::power, of_signs + 1},
                                                    {"^", Opcode::power, of_signs + 1},
                                                    {"*", Opcode::multiply, 5},
                                                    {"/", Opcode::divide, 5},
                                                    {"%", Opcode::modulo, 5}});

using Function = std::pair<std::string_view, Opcode>;
constexpr auto functions = std::to_array<Function>(
    {{"abs", Opcode::abs},     {"sign", Opcode::sign},   {"floor", Opcode::floor}, {"ceil", Opcode::ceil},
     {"round", Opcode::round}, {"sqrt", Opcode::sqrt},   {"exp", Opcode::exp},     {"log", Opcode::log},
     {"sin", Opcode::sin},     {"cos", Opcode::cos},     {"tan", Opcode::tan},     {"isnan", Opcode::isnan},
     {"luma", Opcode::luma},   {"pow", Opcode::power},   {"min", Opcode::min},     {"max", Opcode::max},
     {"atan2", Opcode::atan2}, {"clamp", Opcode::clamp}, {"mix", Opcode::mix},     {"rgb", Opcode::rgb}});

bool is_name_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80; }

/// Precedence climbing.
class ExpressionParser {
 public:
  explicit ExpressionParser(Expression& expression) : expression_(expression), text_(expression.text) {}

  void parse() {
    parse_choice();
    if (peek().starts_with('=')) fail(next_, "'=' compares nothing; write '=='");
    if (!peek().empty()) fail(next_, peek().starts_with(')') ? "this ')' has no '('" : "an operator is expected");
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string_view reason) const {
    throw UsageError("{}: {}", expression_.place_of(offset), reason);
  }

  /// The rest of the text, after any white space.
  std::string_view peek() {
    next_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
    return text_.substr(next_);
  }

  bool take(std::string_view token) {
    const bool found = peek().starts_with(token);
    next_ += found ? token.size() : 0;
    return found;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail(next_, fmt::format("'{}' is expected", token));
  }

  std::string_view take_name() {
    const std::string_view rest = peek();
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_name_letter));
    next_ += name.size();
    return name;
  }

  void emit(Expression::Term term) {
    waiting_ += 1 - operand_count(term.opcode);
    if (waiting_ > Formula::stack_size)
      fail(term.offset, fmt::format("more than {} values wait for their operators", Formula::stack_size));
    expression_.terms.push_back(std::move(term));
  }

  /// Every recursion goes through this.
  void nested(const auto& parse_part) {
    if (++nesting_ > Expression::most_nesting)
      fail(next_, fmt::format("an expression nests at most {} deep", Expression::most_nesting));
    parse_part();
    --nesting_;
  }

  void parse_choice() {
    parse_operators(1);
    if (!take("?")) return;
    const std::size_t offset = next_ - 1;
    nested([&] { parse_choice(); });
    expect(":");
    nested([&] { parse_choice(); });
    emit({.opcode = Opcode::choose, .offset = offset});
  }

  void parse_operators(int least_precedence) {
    parse_signed();
    for (int previous = 0;;) {
      const auto* const found =
          std::ranges::find_if(operators, [&](const Operator& one) { return peek().starts_with(one.spelling); });
      if (found == operators.end() || found->precedence < least_precedence) return;
      const std::size_t offset = next_;
      if (found->precedence == comparing && previous == comparing)
        fail(offset, "comparisons cannot be chained; join them with '&&'");
      previous = found->precedence;
      next_ += found->spelling.size();
      if (found->opcode == Opcode::power) {
        nested([&] { parse_operators(found->precedence); });
      } else {
        parse_operators(found->precedence + 1);
      }
      emit({.opcode = found->opcode, .offset = offset});
    }
  }

  void parse_signed() {
    const char sign = peek().empty() ? ' ' : peek()[0];
    if (sign != '-' && sign != '+' && sign != '!') {
      parse_value();
      return;
    }
    const std::size_t offset = next_++;
    nested([&] { parse_operators(of_signs); });
    if (sign != '+') emit({.opcode = sign == '-' ? Opcode::negate : Opcode::logical_not, .offset = offset});
  }

  void parse_value() {
    if (take("(")) {
      nested([&] { parse_choice(); });
      expect(")");
    } else if (peek().find_first_of("0123456789.") == 0) {
      parse_literal();
    } else {
      parse_name();
    }
    if (!take(".")) return;
    const std::size_t offset = next_;
    const std::string_view channel = take_name();
    const std::size_t lane = channel.size() == 1 ? std::string_view("rgba").find(channel) : std::string_view::npos;
    if (lane == std::string_view::npos) fail(offset, "r, g, b or a is expected after '.'");
    emit({.opcode = Opcode::channel, .number = static_cast<float>(lane), .offset = offset});
  }

  void parse_literal() {
    const std::string_view rest = peek();
    float number = 0;
    const auto [end, error] = std::from_chars(std::to_address(rest.begin()), std::to_address(rest.end()), number);
    if (error != std::errc{}) fail(next_, "this is not a number that f32 can hold");
    emit({.number = number, .offset = next_});
    next_ += end - std::to_address(rest.begin());
  }

  void parse_name() {
    const std::size_t offset = next_;
    const std::string name(take_name());
    if (name.empty()) fail(offset, "a number, a name or '(' is expected");
    if (take("(")) {
      parse_call(name, offset);
      return;
    }
    if (name == "value" || name == "name" || name == "from")
      fail(offset, fmt::format("'{}' is a key of the stage, so choose another name", name));
    if (std::ranges::count(expression_.names, name) == 0) expression_.names.push_back(name);
    emit({.name = name, .offset = offset});
  }

  void parse_call(const std::string& name, std::size_t offset) {
    const auto* const found = std::ranges::find(functions, name, &Function::first);
    if (found == functions.end()) {
      std::vector<std::string> known(functions.size());
      std::ranges::transform(functions, known.begin(), &Function::first);
      fail(offset, fmt::format("unknown function '{}'; {}", name, suggest(name, known)));
    }
    int given = 0;
    for (; given == 0 || take(","); ++given) nested([&] { parse_choice(); });
    expect(")");
    if (const int wanted = operand_count(found->second); given != wanted)
      fail(offset, fmt::format("{} takes {} value{}, not {}", name, wanted, wanted == 1 ? "" : "s", given));
    emit({.opcode = found->second, .offset = offset});
  }

  Expression& expression_;
  std::string_view text_;
  std::size_t next_ = 0;
  int nesting_ = 0;
  int waiting_ = 0;  ///< Values on the machine's stack.
};

}  // namespace

Expression::Expression(std::string text) : text(std::move(text)) {
  if (this->text.size() > most_letters) throw UsageError("an expression has at most {} bytes", most_letters);
  ExpressionParser(*this).parse();
}

std::string Expression::place_of(std::size_t offset) const {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  return fmt::format("column {} of '{}'", 1 + std::ranges::count_if(text.substr(0, offset), starts_character), text);
}

bool Expression::mentions(std::string_view image) const {
  return std::ranges::count(names, name_in_expression(image)) > 0;
}

std::string Expression::renamed(std::string_view image, std::string_view replacement) const {
  std::string changed = text;
  for (const Term& term : std::views::reverse(terms)) {
    if (term.name == name_in_expression(image))
      changed.replace(term.offset, term.name.size(), name_in_expression(replacement));
  }
  return changed;
}

std::string name_in_expression(std::string_view image) {
  std::string name(image);
  std::ranges::replace(name, '-', '_');
  return name.find_first_of("0123456789") == 0 ? '_' + name : name;
}

}  // namespace tt
