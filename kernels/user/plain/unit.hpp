// From an ordinary .cu file to what NVRTC can compile: one kernel, all that it needs, and a table of its parameters'
// types.
#pragma once

#include "kernels/user/plain/host_code.hpp"

namespace tt::rtc {

/// One value that the host has to give a kernel: a parameter, a member of one, or a `__constant__` variable.
struct LeafName {
  std::string name;    ///< "src.step".
  int parameter = -1;  ///< Or else it lies in this variable:
  std::string constant;
  Tokens declaration;
  std::string type_expression;  ///< Of the whole parameter or variable.
  std::string member;           ///< The path from there, which may be empty.
};

/// The declarations that one kernel needs.
class DeviceCode {
 public:
  /// `also_needed` are further names, such as those among its template's arguments.
  DeviceCode(const Outline& outline, const Declaration& kernel, Tokens also_needed);

  /// Whether any of them, or a macro that they use, has this word.
  bool uses(std::string_view word) const { return words_.contains(word); }
  const std::vector<const Declaration*>& declarations() const { return kept_; }

  /// `kernel` is the expression that names it.
  std::vector<LeafName> leaves(const std::string& kernel) const;

  /// `text` is the outline's. Host code and host includes are blanked, so that every line keeps its number.
  std::string unit(std::string_view text, const std::vector<LeafName>& leaves) const;

  /// The includes that were left out, and are not standard.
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
  std::vector<Tokens> host_members_;  ///< Of the structs that are kept.
  std::set<std::string_view> words_;
};

}  // namespace tt::rtc
