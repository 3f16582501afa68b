#include "kernels/user/outline.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace tt::rtc {
namespace {

using DeclarationKind = Declaration::Kind;

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, token) > 0;
}

/// Such as `__launch_bounds__`, whose brackets are not a parameter list.
bool is_attribute(std::string_view word) {
  return word.starts_with("__") || is_one_of(word, {"alignas", "decltype", "noexcept"});
}

bool is_upper_case(std::string_view word) {
  return std::ranges::none_of(word, [](unsigned char letter) { return std::islower(letter) != 0; });
}

/// The place of the first '(', '{', '=' or ';' that belongs to the declaration itself.
std::size_t end_of_head(Tokens tokens, std::size_t i) {
  while (i < tokens.size() && !is_one_of(tokens[i], {"(", "{", "=", ";"})) {
    const bool called = i + 1 < tokens.size() && tokens[i + 1] == "(";
    if (tokens[i] == "operator") {
      for (i += called ? 3 : 1; i < tokens.size() && tokens[i] != "(";) ++i;
    } else if (called && is_attribute(tokens[i])) {
      i = after_closing(tokens, i + 1);
    } else {
      i = tokens[i] == "<" || tokens[i] == "[" ? after_closing(tokens, i) : i + 1;
    }
  }
  return std::min(i, tokens.size());
}

std::size_t after_semicolon(Tokens tokens, std::size_t i) {
  while (i < tokens.size() && tokens[i] != ";")
    i = is_one_of(tokens[i], {"(", "{", "["}) ? after_closing(tokens, i) : i + 1;
  return std::min(i + 1, tokens.size());
}

/// The last word of a head that is in no brackets, and no attribute.
std::string_view last_word(Tokens head) {
  std::string_view word;
  for (std::size_t i = 0; i < head.size(); i = is_one_of(head[i], {"<", "(", "["}) ? after_closing(head, i) : i + 1) {
    if (head[i] == "operator") return head[i];
    if (head[i] == ":" && (i + 1 == head.size() || head[i + 1] != ":") && (i == 0 || head[i - 1] != ":")) break;
    if (is_identifier(head[i]) && !is_attribute(head[i]) && head[i] != "final") word = head[i];
  }
  return word;
}

/// `i` is after its parameters. Returns the place after its end.
std::size_t read_function(Tokens tokens, std::size_t i, Declaration& function) {
  function.kind = DeclarationKind::function;
  function.names = {last_word(function.head)};
  while (i < tokens.size() && tokens[i] != ";") {
    const std::size_t open = i;
    i = is_one_of(tokens[i], {"(", "{"}) ? after_closing(tokens, i) : i + 1;
    // Braces may also be those of a member's initialiser, or of a try block.
    if (tokens[open] != "{" || (i < tokens.size() && is_one_of(tokens[i], {",", "{", "catch"}))) continue;
    function.body = inside(tokens, open);
    function.defined = true;
    return i;
  }
  return std::min(i + 1, tokens.size());
}

void add_declared_names(Tokens list, bool angles, Declaration& declaration) {
  for (const Tokens declarator : comma_list(list, angles)) declaration.names.push_back(declared_name(declarator));
  std::erase(declaration.names, "");
}

std::size_t read_type(Tokens tokens, std::size_t open, Declaration& type) {
  type.kind = DeclarationKind::type;
  type.body = inside(tokens, open);
  type.defined = true;
  const std::string_view name = last_word(type.head);
  if (!is_one_of(name, {"struct", "class", "union", "enum"})) type.names.push_back(name);
  const std::size_t close = after_closing(tokens, open);
  const std::size_t end = after_semicolon(tokens, close);
  add_declared_names(tokens.subspan(close, end - close), false, type);
  if (mentions(type.head, "enum")) add_declared_names(type.body, false, type);
  return end;
}

/// Returns the place after its end.
std::size_t read_declaration(Tokens tokens, std::size_t start, Declaration& declaration) {
  std::size_t i = start;
  while (i + 1 < tokens.size() && tokens[i] == "template" && tokens[i + 1] == "<") {
    declaration.template_parameters = inside(tokens, i + 1);
    i = after_closing(tokens, i + 1);
  }
  const std::size_t mark = end_of_head(tokens, i);
  const Tokens head = declaration.head = tokens.subspan(i, mark - i);
  if (mark == tokens.size() || head.empty()) return after_semicolon(tokens, mark);
  const bool is_type =
      std::ranges::any_of(head, [](auto word) { return is_one_of(word, {"struct", "class", "union", "enum"}); });
  if (is_type && tokens[mark] == "{") return read_type(tokens, mark, declaration);
  const bool is_alias = mentions(head, "typedef") || is_one_of(head[0], {"using", "namespace"});
  if (tokens[mark] == "(" && !is_alias) {
    const std::size_t close = after_closing(tokens, mark);
    // A macro that stands for whole declarations needs no semicolon.
    const bool is_macro =
        head.size() == 1 && is_upper_case(head[0]) && close < tokens.size() && is_identifier(tokens[close]);
    declaration.parameters = inside(tokens, mark);
    return is_macro ? close : read_function(tokens, close, declaration);
  }
  const std::size_t end = after_semicolon(tokens, mark);
  declaration.kind = is_alias || (is_type && head.size() == 2) ? DeclarationKind::alias : DeclarationKind::variable;
  if (head[0] == "using" && mentions(head, "namespace")) declaration.kind = DeclarationKind::using_directive;
  add_declared_names(tokens.subspan(i, end - i), mentions(head, "<"), declaration);
  return end;
}

}  // namespace

std::string_view declared_name(Tokens declarator) {
  const std::size_t mark = end_of_head(declarator, 0);
  // As in `float (*rows)[3]`.
  if (mark + 2 < declarator.size() && declarator[mark] == "(" && declarator[mark + 1] == "*")
    return last_word(inside(declarator, mark));
  return last_word(declarator.first(mark));
}

Tokens initialiser_of(Tokens declarator) {
  const std::size_t mark = end_of_head(declarator, 0);
  return mark < declarator.size() && declarator[mark] == "=" ? declarator.subspan(mark + 1) : Tokens();
}

std::vector<Declaration> declarations_in(Tokens tokens) {
  std::vector<Declaration> all;
  std::vector<std::string> scopes{"::"};
  for (std::size_t i = 0; i < tokens.size();) {
    const std::size_t mark = end_of_head(tokens, i);
    const Tokens head = tokens.subspan(i, mark - i);
    const bool is_linkage = head.size() == 2 && head[0] == "extern";
    if (tokens[i] == "}" || tokens[i] == ";") {
      if (tokens[i++] == "}" && scopes.size() > 1) scopes.pop_back();
    } else if (head.size() > 1 && is_one_of(head[0], {"public", "private", "protected"})) {
      i += 2;
    } else if (mark < tokens.size() && tokens[mark] == "{" && (is_linkage || mentions(head, "namespace"))) {
      const bool named = head[0] == "namespace" && head.size() > 1;
      scopes.push_back(scopes.back() + (named ? spelling(head.subspan(1)) + "::" : ""));
      i = mark + 1;
    } else {
      Declaration& declaration = all.emplace_back(Declaration{.scope = scopes.back()});
      const std::size_t end = std::max(read_declaration(tokens, i, declaration), i + 1);
      declaration.tokens = tokens.subspan(i, end - i);
      i = end;
    }
  }
  return all;
}

Outline::Outline(std::string_view text) {
  for (const std::string_view token : live_tokens(text))
    (token.starts_with('#') ? directives : tokens).push_back(token);
  for (const std::string_view directive : directives) {
    const std::vector<std::string_view> words = directive_tokens(directive);
    if (words.size() < 2 || words[0] != "define") continue;
    Macro& macro = macros[words[1]];
    macro.takes_arguments = words.size() > 2 && words[2] == "(" && words[2].begin() == words[1].end();
    macro.body.insert(macro.body.end(), words.begin() + 2, words.end());
    ++macro.definitions;
  }
  declarations = declarations_in(tokens);
}

bool Outline::marked(Tokens some, std::initializer_list<std::string_view> words) const {
  std::set<std::string_view> expanded;
  return marked(some, words, expanded);
}

bool Outline::marked(Tokens some, std::initializer_list<std::string_view> words,
                     std::set<std::string_view>& expanded) const {
  return std::ranges::any_of(some, [&](std::string_view token) {
    const auto macro = macros.find(token);
    return is_one_of(token, words) ||
           (macro != macros.end() && expanded.insert(token).second && marked(macro->second.body, words, expanded));
  });
}

std::vector<const Declaration*> Outline::kernels() const {
  std::vector<const Declaration*> found;
  for (const Declaration& declaration : declarations) {
    if (declaration.kind != DeclarationKind::function || !declaration.defined ||
        !marked(declaration.head, {"__global__"}))
      continue;
    if (std::ranges::count(found, declaration.qualified_name(), &Declaration::qualified_name) == 0)
      found.push_back(&declaration);
  }
  return found;
}

const Declaration* Outline::struct_named(Tokens type) const {
  // Aliases name only what stands before them.
  for (const Declaration& declaration : std::views::reverse(declarations)) {
    const auto is_named = [&](std::string_view name) {
      return mentions(type.first(std::ranges::find(type, "<") - type.begin()), name);
    };
    if (std::ranges::none_of(declaration.names, is_named)) continue;
    if (declaration.kind == DeclarationKind::type) return mentions(declaration.head, "enum") ? nullptr : &declaration;
    if (declaration.kind == DeclarationKind::alias)
      type = declaration.tokens.subspan(declaration.head.data() - declaration.tokens.data());
    if (mentions(type, "*")) return nullptr;
  }
  return nullptr;
}

std::string Outline::underlying(Tokens type) const {
  if (type.size() == 1 && macros.contains(type[0])) type = macros.at(type[0]).body;
  for (auto alias = declarations.rbegin(); alias != declarations.rend() && type.size() == 1; ++alias) {
    if (alias->kind != DeclarationKind::alias || alias->name() != type[0]) continue;
    const Tokens all = alias->tokens.first(alias->tokens.size() - 1);
    type = all[0] == "typedef" ? all.subspan(1, all.size() - 2) : initialiser_of(all);
  }
  return spelling(type);
}

bool Outline::declares(std::string_view name) const {
  return macros.contains(name) ||
         std::ranges::any_of(declarations, [&](const Declaration& one) { return mentions(one.names, name); });
}

}  // namespace tt::rtc
