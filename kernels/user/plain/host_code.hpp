#pragma once

#include <array>

#include "kernels/user/arithmetic.hpp"
#include "kernels/user/outline.hpp"

namespace tt::rtc {

/// What a file's own host code says about one kernel. None of that code is compiled or run: it is read for constants,
/// which become the stage's first values.
class HostCode {
 public:
  HostCode(const Outline& outline, const Declaration& kernel);

  /// Those of its first launch or explicit instantiation.
  std::vector<Tokens> template_arguments;

  /// Of its first launch: between `<<<` and `>>>`, and in the brackets after.
  std::vector<Tokens> configuration;
  std::vector<Tokens> arguments;

  /// Names stand for macros, or for what they were last set to before the launch.
  std::optional<Quantity> value_of(Tokens expression) const;

  /// The launch's block.
  std::optional<std::array<int, 3>> block() const;

  /// The numbers that `cudaMemcpy` or `cudaMemcpyToSymbol` copies to that name, if they are written out.
  std::vector<double> numbers_copied_to(std::string_view name) const;

  /// "float" for the name of a `const float*`.
  std::string pointee_of(std::string_view name) const;

  /// Whether its pictures come from OpenCV, which has blue first, and are not converted.
  bool keeps_opencv_order() const;

  /// The token that a member or a variable of that name is set to.
  std::string_view assigned_to(std::string_view name) const;

 private:
  std::optional<Quantity> value_of(Tokens expression, int depth) const;
  std::optional<Quantity> named(const std::string& name, int depth) const;
  void follow_callers();
  Tokens definition_of(Tokens name) const;
  std::vector<Tokens> dimensions_of(Tokens expression, int depth) const;

  const Outline& outline_;
  std::size_t launch_at_ = 0;
  std::map<std::string_view, Tokens> passed_;  ///< What the parameters of the function that launches come to.
};

}  // namespace tt::rtc
