#include "kernels/user/ptx/module.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt::ptx {
namespace {

constexpr std::array<std::string_view, 6> space_names{"", "global", "shared", "local", "const", "param"};
constexpr std::string_view blanks = " \t\r\n";

bool is_name_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter == '%';
}

std::string_view stripped(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string without_comments(std::string_view text) {
  std::string code;
  while (!text.empty()) {
    const auto through = [&](std::string_view end) { return std::min(text.find(end, 2), text.size()); };
    std::size_t length = std::min(text.find_first_of("/\"", 1), text.size());
    if (text.starts_with("//") || text.starts_with("/*")) {
      length = text[1] == '/' ? through("\n") : std::min(through("*/") + 2, text.size());
      code += ' ';
    } else {
      if (text[0] == '"') length = std::min(text.find_first_of("\"\n", 1), text.size() - 1) + 1;
      code += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return code;
}

/// Splits at the commas that are in no brackets.
std::vector<std::string> list_in(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(' || letter == '[' || letter == '{');
    depth -= static_cast<int>(letter == ')' || letter == ']' || letter == '}');
    letter == ',' && depth == 0 ? static_cast<void>(items.emplace_back()) : items.back().push_back(letter);
  }
  for (std::string& item : items) item = std::string(stripped(item));
  std::erase(items, "");
  return items;
}

/// `.shared .align 4 .b8 tile[1024]`.
Variable variable_of(std::string_view declaration) {
  Variable variable{.size = 1, .declaration = std::string(stripped(declaration))};
  const std::string_view head = declaration.substr(0, declaration.find('='));
  if (head.find(',') != std::string_view::npos) throw Error("a declaration of several variables");
  const std::vector<std::string> words = split(head.substr(0, head.find('[')), ". \t\r\n");
  variable.name = words.at(words.size() - 1);
  // In a parameter, the words after `.ptr` are about what it points to.
  for (auto word = words.begin(); word + 1 != words.end() && *word != "ptr"; ++word) {
    if (const auto* const space = std::ranges::find(space_names, *word); space != space_names.end())
      variable.space = static_cast<Space>(space - space_names.begin());
    if (*word == "align") variable.alignment = static_cast<int>(literal(word[1]).value_or(1));
    if (*word == "v2" || *word == "v4") variable.size *= (*word)[1] - '0';
    if (const auto bits = bits_of_type(*word)) variable.size *= *bits / 8;
  }
  variable.alignment = std::max(variable.alignment, static_cast<int>(variable.size));
  const std::string_view lengths = head.substr(std::min(head.find('['), head.size()));
  for (const std::string& length : words_in(lengths)) variable.size *= literal(length).value_or(0);
  if (!lengths.empty() && words_in(lengths).empty())
    variable.size = variable.space == Space::shared ? Variable::dynamic : 0;
  return variable;
}

/// Follows `.loc` directives, which name the place that an inlined function was called from.
class Places {
 public:
  Places(std::string_view text, const std::function<bool(const std::string&)>& is_users) {
    for (std::size_t at = 0; (at = text.find(".file", at)) != std::string_view::npos; ++at) {
      const std::string_view line = text.substr(at, text.find('\n', at) - at);
      const std::size_t open = line.find('"');
      if (open == std::string_view::npos) continue;
      const std::string file(line.substr(open + 1, line.rfind('"') - open - 1));
      if (is_users(file)) users_files_[words_in(line).at(1)] = file;
    }
  }

  /// Empty if no code of the user's led there.
  std::string follow(std::string_view directive) {
    const std::vector<std::string> words = words_in(directive);
    if (words.size() < 4) return {};
    const auto caller = std::ranges::find(words, "inlined_at");
    std::string place = words.end() - caller > 3 ? known_[{caller[1], caller[2], caller[3]}] : "";
    if (words.end() - caller > 3 && users_files_.contains(caller[1]))
      place = fmt::format("{}:{}", users_files_[caller[1]], caller[2]);
    if (users_files_.contains(words[1]) && words[2] != "0")
      place = fmt::format("{}:{}", users_files_[words[1]], words[2]);
    return known_[{words[1], words[2], words[3]}] = place;
  }

 private:
  std::map<std::string, std::string> users_files_;
  std::map<std::array<std::string, 3>, std::string> known_;
};

class PtxParser {
 public:
  PtxParser(std::string_view text, const std::function<bool(const std::string&)>& is_users)
      : code_(without_comments(text)), rest_(code_), places_(code_, is_users) {}

  Module run() {
    while (!(rest_ = stripped(rest_)).empty()) {
      if (rest_.starts_with(".version") || rest_.starts_with(".target") || rest_.starts_with(".address_size")) {
        module_.preamble.append(take_through("\n")) += '\n';
      } else if (rest_.starts_with(".file") || rest_.starts_with(".section")) {
        take_through(rest_[1] == 'f' ? "\n" : "}");
      } else {
        read_definition();
      }
    }
    return std::move(module_);
  }

 private:
  /// Gives the text before the first of those marks.
  std::string_view take_through(std::string_view marks) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(marks));
    rest_.remove_prefix(std::min(taken.size() + 1, rest_.size()));
    return taken;
  }

  void read_definition() {
    const std::size_t end = rest_.find_first_of("{;");
    const std::string_view head = rest_.substr(0, end);
    const std::size_t keyword = std::min(head.find(".entry"), head.find(".func"));
    if (keyword == std::string_view::npos) {
      const std::string_view declaration = take_through(";");
      if (!declaration.starts_with(".pragma")) module_.variables.push_back(variable_of(declaration));
      return;
    }
    const bool defined = end < rest_.size() && rest_[end] == '{';
    take_through("{;");
    if (!defined) return;
    Function function{.is_entry = head.substr(keyword).starts_with(".entry")};
    std::size_t name = head.find_first_not_of(blanks, keyword + (function.is_entry ? 6 : 5));
    if (head.at(name) == '(') name = head.find_first_not_of(blanks, head.find(')') + 1);
    function.head = head.substr(0, name);
    function.name = words_in(head.substr(name)).at(0);
    std::string_view tail = stripped(head.substr(name + function.name.size()));
    if (tail.starts_with('(')) {
      std::ranges::transform(list_in(tail.substr(1, tail.find(')') - 1)), std::back_inserter(function.parameters),
                             variable_of);
      tail.remove_prefix(tail.find(')') + 1);
    }
    function.tail = tail;
    read_body(function);
    module_.functions.push_back(std::move(function));
  }

  void read_body(Function& function) {
    scopes_.assign(1, {});
    place_.clear();
    while (!scopes_.empty()) {
      rest_ = stripped(rest_);
      if (rest_.empty()) throw Error("a function with no end");
      const std::size_t name_length = std::ranges::find_if_not(rest_, is_name_letter) - rest_.begin();
      if (rest_[0] == '{' || rest_[0] == '}') {
        rest_[0] == '{' ? static_cast<void>(scopes_.emplace_back()) : scopes_.pop_back();
        if (!scopes_.empty()) function.body.push_back({.opcode = std::string(1, rest_[0])});
        rest_.remove_prefix(1);
      } else if (rest_.starts_with(".loc") && !rest_.starts_with(".local")) {
        if (std::string place = places_.follow(take_through("\n")); !place.empty()) place_ = std::move(place);
      } else if (name_length > 0 && stripped(rest_.substr(name_length, 8)).starts_with(':')) {
        function.body.push_back({Statement::Kind::label, std::string(stripped(take_through(":")))});
      } else if (const std::string_view text = stripped(take_through(";")); text.starts_with('.')) {
        read_directive(function, text);
      } else if (!text.empty()) {
        function.body.push_back(instruction_of(text));
      }
    }
  }

  void read_directive(Function& function, std::string_view text) {
    const std::string kind = split(text, ". \t\r\n").at(0);
    if ((kind == "local" || kind == "shared") && scopes_.size() == 1) {
      (kind == "local" ? function.locals : module_.variables).push_back(variable_of(text));
      return;
    }
    if (kind == "reg") {
      declare_registers(function, text);
    } else if (kind != "param" && kind != "pragma" && kind != "branchtargets" && kind != "callprototype") {
      throw Error("the directive .{} in a function", kind);
    }
    function.body.push_back({.opcode = fmt::format("{};", text)});
  }

  /// A numbered series is known by its stem and a '<'.
  void declare_registers(Function& function, std::string_view text) {
    const std::vector<std::string> words = split(text, "., \t\r\n");
    const auto type =
        std::ranges::find_if(words, [](const std::string& word) { return word == "pred" || bits_of_type(word); });
    if (type == words.end()) throw Error("a register of an unknown type");
    const int bits = type == words.begin() + 1 ? bits_of_type(*type).value_or(1) : 0;
    for (const std::string& name : std::span(type + 1, words.end())) {
      const std::size_t series = name.find('<');
      scopes_.back()[series == std::string::npos ? name : name.substr(0, series + 1)] = bits;
      function.named_registers.insert(name.substr(0, series));
    }
  }

  std::optional<int> bits_of_register(const std::string& name) const {
    const std::string series = name.substr(0, name.find_last_not_of("0123456789") + 1) + '<';
    for (const auto& scope : std::views::reverse(scopes_)) {
      if (const auto found = scope.find(name); found != scope.end()) return found->second;
      if (const auto found = scope.find(series); found != scope.end() && series.size() <= name.size())
        return found->second;
    }
    return std::nullopt;
  }

  Statement instruction_of(std::string_view text) const {
    const auto take_word = [&] {
      const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n[{("));
      text = stripped(text.substr(word.size()));
      return std::string(word);
    };
    Statement statement{.kind = Statement::Kind::instruction, .place = place_};
    if (text.starts_with('@')) statement.predicate = take_word().substr(1);
    statement.opcode = take_word();
    statement.operands = list_in(text);
    for (const std::string& word : words_in(text)) {
      if (const auto bits = bits_of_register(word)) statement.registers[word] = *bits;
    }
    return statement;
  }

  const std::string code_;
  std::string_view rest_;
  Places places_;
  std::string place_;
  std::vector<std::map<std::string, int>> scopes_;
  Module module_;
};

}  // namespace

std::string_view name_of(Space space) { return space_names.at(static_cast<int>(space)); }

std::string Variable::initial_bytes() const {
  std::string bytes;
  const std::size_t equals = declaration.find('=');
  if (equals == std::string::npos) return bytes;
  for (const std::string& word : words_in(declaration.substr(equals)))
    bytes += static_cast<char>(literal(word).value_or(0));
  return bytes;
}

bool Statement::has(std::string_view modifier) const {
  for (std::size_t dot = opcode.find('.'); dot != std::string::npos; dot = opcode.find('.', dot + 1)) {
    if (opcode.compare(dot + 1, opcode.find_first_of(".:", dot + 1) - dot - 1, modifier) == 0) return true;
  }
  return false;
}

std::vector<std::string> Statement::results() const {
  const bool has_none = operation() == "call" || operation() == "brx" || operation() == "nanosleep" ||
                        (operation().starts_with("bar") && !has("red"));
  if (kind != Kind::instruction || operands.empty() || operands[0].starts_with('[') || has_none) return {};
  std::vector<std::string> names = words_in(operands[0]);
  std::erase_if(names, [&](const std::string& name) { return !registers.contains(name); });
  return names;
}

std::string Statement::text() const {
  if (kind != Kind::instruction) return kind == Kind::label ? opcode + ':' : opcode;
  return fmt::format("{}{} {} {};", predicate.empty() ? "" : "@", predicate, opcode, fmt::join(operands, ", "));
}

Module Module::parse(std::string_view text, const std::function<bool(const std::string&)>& is_users) try {
  return PtxParser(text, is_users).run();
} catch (const std::out_of_range&) {
  throw Error("PTX of an unknown form");
}

const Function* Module::function(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

const Variable* Module::variable(std::string_view name) const {
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? nullptr : &*found;
}

std::vector<std::string> words_in(std::string_view operand) {
  std::vector<std::string> words;
  for (const auto* at = operand.begin(); (at = std::find_if(at, operand.end(), is_name_letter)) != operand.end();) {
    const auto* const end = std::find_if_not(at, operand.end(), is_name_letter);
    words.emplace_back(std::exchange(at, end), end);
  }
  return words;
}

std::optional<long long> literal(std::string_view operand) {
  operand = stripped(operand);
  const bool negative = operand.starts_with('-');
  if (negative) operand.remove_prefix(1);
  if (operand.ends_with('U')) operand.remove_suffix(1);
  const bool hexadecimal = operand.starts_with("0x") || operand.starts_with("0X");
  if (hexadecimal) operand.remove_prefix(2);
  const int base = operand.starts_with('0') ? 8 : 10;
  unsigned long long value = 0;
  const auto [end, error] = std::from_chars(operand.begin(), operand.end(), value, hexadecimal ? 16 : base);
  if (error != std::errc() || end != operand.end()) return std::nullopt;
  return static_cast<long long>(negative ? -value : value);
}

std::vector<std::string> parts_of(std::string_view operand) {
  if (operand.find_first_of("{([") != 0) return {std::string(operand)};
  return list_in(operand.substr(1, operand.find_last_of("})]") - 1));
}

std::optional<int> bits_of_type(std::string_view word) {
  const bool pair = word.ends_with("x2");
  if (pair) word.remove_suffix(2);
  if (word == "bf16") word.remove_prefix(1);
  const auto bits = word.find_first_of("busf") == 0 ? parse_count(word.substr(1)) : std::nullopt;
  if (!bits || *bits < 8 || *bits > 128) return std::nullopt;
  return static_cast<int>(pair ? 2 * *bits : *bits);
}

}  // namespace tt::ptx
