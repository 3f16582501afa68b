#pragma once

#include <fmt/format.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tt {

/// The base of texeltap's errors. The message says what failed, on which file or value, and what to do about it.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<Arguments...> text, Arguments&&... arguments)
      : std::runtime_error(fmt::format(text, std::forward<Arguments>(arguments)...)) {}
};

/// The request itself is invalid, such as an unknown name or a value that is out of range.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Host, GPU or GL memory ran out. It is worth freeing some and trying again.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// A file system is full or a quota is exhausted, so writing further files would fail too.
class DiskFull : public Error {
 public:
  using Error::Error;
};

/// The OpenGL context was lost in a reset, along with all its objects. Only a context that asked for reset notification
/// reports this. Any other context continues without an error, and produces wrong pixels.
class ContextLost : public Error {
 public:
  using Error::Error;
};

/// Converts bytes to MiB, rounding up, for use in messages.
constexpr long long mebibytes(long long bytes) { return (bytes + (1 << 20) - 1) >> 20; }

/// Thrown by work that was cancelled.
struct Cancelled {};

/// Returns the end of an error message about an unknown name: "did you mean 'x'?" if a known name is similar, and
/// otherwise the list of known names.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// Returns the index of `name` in `known`. If it is absent, throws a `UsageError` about an unknown `what`, with a
/// suggestion.
std::size_t place_among(std::string_view what, std::string_view name, std::span<const std::string_view> known);

/// The text to show for any exception.
std::string message_of(const std::exception& error);

}  // namespace tt
