#pragma once

#include <array>

#include "kernels/user/arithmetic.hpp"
#include "kernels/user/outline.hpp"

namespace tt::rtc {

/// What a file's own host code reveals about one kernel. The host code is never compiled or run: it is only scanned for
/// constants, which become the stage's initial values.
class HostCode {
 public:
  HostCode(const Outline& outline, const Declaration& kernel);

  /// The template arguments of the kernel's first launch or explicit instantiation.
  std::vector<Tokens> template_arguments;

  /// The kernel's first launch: the configuration between `<<<` and `>>>`, and the arguments that follow it.
  std::vector<Tokens> configuration;
  std::vector<Tokens> arguments;

  /// Evaluates an expression. A name resolves to a macro, or to the last value assigned to it before the launch.
  std::optional<Quantity> value_of(Tokens expression) const;

  /// The block dimensions of the launch.
  std::optional<std::array<int, 3>> block() const;

  /// The numbers that `cudaMemcpy` or `cudaMemcpyToSymbol` copies to `name`, if they are written out in the source.
  std::vector<double> numbers_copied_to(std::string_view name) const;

  /// The type that the pointer `name` points to: "float" for a `const float*`.
  std::string pointee_of(std::string_view name) const;

  /// Whether the host code gets its images from OpenCV and leaves them in BGR order.
  bool keeps_opencv_order() const;

  /// The token that is assigned to the member or variable `name`.
  std::string_view assigned_to(std::string_view name) const;

 private:
  std::optional<Quantity> value_of(Tokens expression, int depth) const;
  std::optional<Quantity> named(const std::string& name, int depth) const;
  void follow_callers();
  Tokens definition_of(Tokens name) const;
  std::vector<Tokens> dimensions_of(Tokens expression, int depth) const;

  const Outline& outline_;
  std::size_t launch_at_ = 0;
  /// The arguments that callers pass to the function containing the launch, by parameter name.
  std::map<std::string_view, Tokens> passed_;
};

}  // namespace tt::rtc
