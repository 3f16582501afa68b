// The declarations that stand directly in a file, in its namespaces, or in a struct.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "kernels/user/tokens.hpp"

namespace tt::rtc {

struct Declaration {
  enum class Kind : std::uint8_t { function, type, alias, variable, using_directive, other };

  Kind kind = Kind::other;
  std::string scope;                    ///< "::" or "::a::b::".
  std::vector<std::string_view> names;  ///< All that it declares, an enum's constants too.
  Tokens tokens;
  Tokens template_parameters;
  Tokens head;        ///< After those, and before the parameters, the body or the initialiser.
  Tokens parameters;  ///< Of a function.
  Tokens body;        ///< Of a function or a type.
  bool defined = false;

  std::string_view name() const { return names.empty() ? "" : names[0]; }
  std::string qualified_name() const { return scope + std::string(name()); }
};

/// `tokens` has no preprocessor lines.
std::vector<Declaration> declarations_in(Tokens tokens);

/// The name in a parameter's or a variable's declaration. Empty if it has none.
std::string_view declared_name(Tokens declarator);

/// What follows its '='.
Tokens initialiser_of(Tokens declarator);

class Outline {
 public:
  struct Macro {
    std::vector<std::string_view> body;
    bool takes_arguments = false;
    int definitions = 0;
  };

  /// The text must outlive it.
  explicit Outline(std::string_view text);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;
  ~Outline() = default;

  /// Whether the tokens hold one of these words, or a macro that does.
  bool marked(Tokens some, std::initializer_list<std::string_view> words) const;

  /// The `__global__` functions that are defined, less templates' specialisations.
  std::vector<const Declaration*> kernels() const;

  /// The definition of the struct that the tokens name, also through aliases.
  const Declaration* struct_named(Tokens type) const;

  /// A type's spelling, or that of the type which it is an alias or a macro for.
  std::string underlying(Tokens type) const;

  bool declares(std::string_view name) const;

  std::vector<std::string_view> tokens;  ///< Without the preprocessor lines.
  std::vector<std::string_view> directives;
  std::map<std::string_view, Macro> macros;
  std::vector<Declaration> declarations;

 private:
  bool marked(Tokens some, std::initializer_list<std::string_view> words, std::set<std::string_view>& expanded) const;
};

}  // namespace tt::rtc
