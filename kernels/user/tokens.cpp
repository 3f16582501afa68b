#include "kernels/user/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace tt::rtc {
namespace {

bool is_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80; }
bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }

/// The length of a text literal, or of a preprocessor line, that ends at an unescaped `end`.
std::size_t length_until(std::string_view text, char end) {
  std::size_t i = 1;
  while (i < text.size() && text[i] != end && text[i] != '\n')
    i += text.substr(i).starts_with("\\\r\n") ? 3 : 1 + static_cast<int>(text[i] == '\\');
  return std::min(i + 1, text.size());
}

std::size_t length_of_number(std::string_view text) {
  std::size_t i = 1;
  const auto is_sign = [&] { return (text[i] == '-' || text[i] == '+') && (text[i - 1] == 'e' || text[i - 1] == 'E'); };
  while (i < text.size() && (is_word(text[i]) || text[i] == '\'' || text[i] == '.' || is_sign())) ++i;
  return i;
}

std::size_t length_through(std::string_view text, std::string_view end) {
  return std::min(text.find(end, 2), text.size() - end.size()) + end.size();
}

/// A comment that goes on past the line's end is not part of it.
std::size_t length_of_directive(std::string_view text) {
  const std::string_view line = text.substr(0, length_until(text, '\n'));
  const std::size_t comment = line.rfind("/*");
  const bool open =
      comment < line.find("//") && line.find("*/", comment) == std::string_view::npos && !line.starts_with("#line");
  return open ? comment : line.size();
}

std::size_t length_of_token(std::string_view text) {
  if (text.starts_with("//") || text.starts_with("/*")) return length_through(text, text[1] == '/' ? "\n" : "*/");
  if (text.starts_with("R\"") && text.find('(') != std::string_view::npos)
    return length_through(text, std::string(")").append(text.substr(2, text.find('(') - 2)) + '"');
  if (text[0] == '"' || text[0] == '\'') return length_until(text, text[0]);
  if (text[0] == '#') return length_of_directive(text);
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) return length_of_number(text);
  return std::max<std::size_t>(std::ranges::find_if_not(text, is_word) - text.begin(), 1);
}

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const std::size_t length = length_of_token(text);
    const bool comment = text.starts_with("//") || text.starts_with("/*");
    if (!comment && std::isspace(static_cast<unsigned char>(text[0])) == 0 && text[0] != '\\')
      tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

std::vector<std::string_view> directive_tokens(std::string_view token) {
  if (!token.starts_with('#')) return {};
  std::vector<std::string_view> tokens;
  // In a macro's body, '#' is an operator.
  for (; token.starts_with('#'); token = !tokens.empty() && tokens.back().starts_with('#') ? tokens.back() : "") {
    if (!tokens.empty()) tokens.pop_back();
    std::ranges::copy(tokens_of(token.substr(1)), std::back_inserter(tokens));
  }
  return tokens;
}

std::vector<std::string_view> live_tokens(std::string_view text) {
  std::vector<std::string_view> live;
  int dead_depth = 0;
  for (const std::string_view token : tokens_of(text)) {
    std::vector<std::string_view> words = directive_tokens(token);
    words.resize(2);
    if (words[0].starts_with("if") && (dead_depth > 0 || words[1] == "0")) ++dead_depth;
    if ((dead_depth > 0 && words[0] == "endif") || (dead_depth == 1 && words[0].starts_with("el"))) --dead_depth;
    if (dead_depth == 0) live.push_back(token);
  }
  return live;
}

bool is_identifier(std::string_view token) {
  return !token.empty() && is_word(token[0]) && !is_digit(token[0]) && !token.ends_with('"');
}
bool mentions(Tokens tokens, std::string_view token) { return std::ranges::find(tokens, token) != tokens.end(); }

std::size_t after_closing(Tokens tokens, std::size_t open) {
  const bool angle = tokens[open] == "<";
  int depth = 0;
  int angles = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    depth += static_cast<int>(token == "(" || token == "[" || token == "{") -
             static_cast<int>(token == ")" || token == "]" || token == "}");
    if (angle && depth == 0) angles += static_cast<int>(token == "<") - static_cast<int>(token == ">");
    if (depth <= 0 && angles == 0) return i + 1;
  }
  return tokens.size();
}

Tokens inside(Tokens tokens, std::size_t open) {
  return tokens.subspan(open + 1, std::max(after_closing(tokens, open), open + 2) - open - 2);
}

std::vector<Tokens> comma_list(Tokens tokens, bool angles) {
  std::vector<Tokens> items;
  for (std::size_t start = 0, i = 0; start < tokens.size(); start = ++i) {
    while (i < tokens.size() && tokens[i] != ",") {
      const bool opens = tokens[i] == "(" || tokens[i] == "[" || tokens[i] == "{" || (angles && tokens[i] == "<");
      i = opens ? after_closing(tokens, i) : i + 1;
    }
    items.push_back(tokens.subspan(start, i - start));
  }
  return items;
}

std::string spelling(Tokens tokens) {
  std::string text;
  for (const std::string_view token : tokens) {
    if (!text.empty() && is_word(text.back()) && is_word(token[0])) text += ' ';
    text += token;
  }
  return text;
}

}  // namespace tt::rtc
