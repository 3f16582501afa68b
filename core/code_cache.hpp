#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tt {

/// 128 bits of XXH3, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// One piece of compiled code in the user's cache folder. Any number of processes may share that. A cache that cannot
/// be read or written only costs time, so nothing here throws.
class CachedCode {
 public:
  /// Beyond this, the entries that were used longest ago are removed.
  static constexpr long long most_bytes = 128LL << 20;

  /// `key` is all that the code depends on.
  explicit CachedCode(std::string_view key) : name_(hash_of(key)) {}

  /// Nothing unless the entry is there, whole, and for this key.
  std::optional<std::string> read() const;
  void write(std::string_view code) const;

 private:
  std::string name_;
};

}  // namespace tt
