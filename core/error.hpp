#pragma once

#include <fmt/format.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tt {

/// Something failed. The text says what, on which file or value, and what to do about it.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<Arguments...> text, Arguments&&... arguments)
      : std::runtime_error(fmt::format(text, std::forward<Arguments>(arguments)...)) {}
};

/// The request itself is wrong: an unknown name, or a value that is not in range.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Host, GPU or GL memory ran out. It is worth freeing some and trying again.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// A file system or a quota has no room left, so further files would fail too.
class DiskFull : public Error {
 public:
  using Error::Error;
};

/// The driver has given up on an OpenGL context, and all its objects are gone. Only a context that asked for reset
/// notification is told. Any other goes on without an error, and gives wrong pixels.
class ContextLost : public Error {
 public:
  using Error::Error;
};

/// Rounded up, for messages.
constexpr long long mebibytes(long long bytes) { return (bytes + (1 << 20) - 1) >> 20; }

/// Thrown out of work that was asked to stop.
struct Cancelled {};

/// The end of a message about an unknown name: "did you mean 'x'?" where one is near, else the list of known ones.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// The place of `name` among `known`. Throws a `UsageError` about an unknown `what`, with a suggestion.
std::size_t place_among(std::string_view what, std::string_view name, std::span<const std::string_view> known);

/// The text to show for any exception.
std::string message_of(const std::exception& error);

}  // namespace tt
