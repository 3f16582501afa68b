#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tt {

/// Returns the 128-bit XXH3 hash as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// One entry of the disk cache of compiled code, in the user's cache folder. Any number of processes may share the
/// cache. A cache that cannot be read or written only costs time, so nothing here throws.
class CachedCode {
 public:
  /// The cache's size limit. Beyond it, the least recently used entries are removed.
  static constexpr long long most_bytes = 128LL << 20;

  /// `key` must contain everything that the compiled code depends on.
  explicit CachedCode(std::string_view key) : name_(hash_of(key)) {}

  /// Returns the cached code, or nothing if the entry is missing, incomplete or for another key.
  std::optional<std::string> read() const;
  void write(std::string_view code) const;

 private:
  std::string name_;
};

}  // namespace tt
