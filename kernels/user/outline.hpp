// Finds the declarations at the top level of a file, of its namespaces, or of a struct.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "kernels/user/tokens.hpp"

namespace tt::rtc {

struct Declaration {
  enum class Kind : std::uint8_t { function, type, alias, variable, using_directive, other };

  Kind kind = Kind::other;
  std::string scope;                    ///< The enclosing scope, such as "::" or "::a::b::".
  std::vector<std::string_view> names;  ///< Every name that is declared, including an enum's constants.
  Tokens tokens;
  Tokens template_parameters;
  Tokens head;        ///< The tokens after the template parameters and before the parameters, body or initialiser.
  Tokens parameters;  ///< A function's parameter list.
  Tokens body;        ///< The body of a function or a type.
  bool defined = false;

  std::string_view name() const { return names.empty() ? "" : names[0]; }
  std::string qualified_name() const { return scope + std::string(name()); }
};

/// Splits tokens into declarations. `tokens` must not contain preprocessor lines.
std::vector<Declaration> declarations_in(Tokens tokens);

/// The name in a parameter's or a variable's declaration. Empty if it has none.
std::string_view declared_name(Tokens declarator);

/// The tokens after the '=' of a declaration.
Tokens initialiser_of(Tokens declarator);

class Outline {
 public:
  struct Macro {
    std::vector<std::string_view> body;
    bool takes_arguments = false;
    int definitions = 0;
  };

  /// `text` must outlive the outline.
  explicit Outline(std::string_view text);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;
  ~Outline() = default;

  /// Whether the tokens contain one of `words`, directly or through macro expansion.
  bool marked(Tokens some, std::initializer_list<std::string_view> words) const;

  /// The `__global__` functions that the file defines, excluding template specialisations.
  std::vector<const Declaration*> kernels() const;

  /// The definition of the struct that the tokens name, also through aliases.
  const Declaration* struct_named(Tokens type) const;

  /// The spelling of a type, after resolving aliases and macros.
  std::string underlying(Tokens type) const;

  bool declares(std::string_view name) const;

  std::vector<std::string_view> tokens;  ///< The file's tokens, without the preprocessor lines.
  std::vector<std::string_view> directives;
  std::map<std::string_view, Macro> macros;
  std::vector<Declaration> declarations;

 private:
  bool marked(Tokens some, std::initializer_list<std::string_view> words, std::set<std::string_view>& expanded) const;
};

}  // namespace tt::rtc
