// Turns an ordinary .cu file into a translation unit for NVRTC: one kernel, its dependencies, and a table of its
// parameter types.
#pragma once

#include "kernels/user/plain/host_code.hpp"

namespace tt::rtc {

/// One value that the host has to give a kernel: a parameter, a member of one, or a `__constant__` variable.
struct LeafName {
  std::string name;    ///< For example "src.step".
  int parameter = -1;  ///< The parameter's index, or -1 if the value is in the variable named by `constant`.
  std::string constant;
  Tokens declaration;
  std::string type_expression;  ///< The type of the whole parameter or variable.
  std::string member;           ///< The member path within that parameter or variable. It may be empty.
};

/// The declarations that one kernel needs.
class DeviceCode {
 public:
  /// `also_needed` has extra names to keep, such as those in the kernel's template arguments.
  DeviceCode(const Outline& outline, const Declaration& kernel, Tokens also_needed);

  /// Whether `word` occurs in any kept declaration, or in a macro that one of them uses.
  bool uses(std::string_view word) const { return words_.contains(word); }
  const std::vector<const Declaration*>& declarations() const { return kept_; }

  /// Lists the values that the host must supply. `kernel` is the expression that names the kernel.
  std::vector<LeafName> leaves(const std::string& kernel) const;

  /// Returns the translation unit. `text` is the source that the outline was made from. Host code and host includes are
  /// blanked out, so that every line keeps its number.
  std::string unit(std::string_view text, const std::vector<LeafName>& leaves) const;

  /// The non-standard includes that were left out of the translation unit.
  std::vector<std::string> missing_includes() const;

 private:
  bool is_for_device(const Declaration& declaration) const;
  void keep(const Declaration& declaration);
  void note_words(Tokens tokens);
  void add_leaves(const LeafName& leaf, std::vector<LeafName>& leaves, int depth) const;
  std::string prelude() const;

  const Outline& outline_;
  const Declaration& kernel_;
  std::vector<const Declaration*> kept_;
  std::vector<Tokens> host_members_;  ///< The host-only members of the structs that are kept.
  std::set<std::string_view> words_;
};

}  // namespace tt::rtc
