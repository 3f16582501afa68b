#pragma once

#include <optional>
#include <string>

#include "core/platform/files.hpp"

namespace tt {

/// A file name pattern for an image sequence, with "%d", "%Nd" or "%0Nd". The last two both pad with zeros, as in
/// FFmpeg. Any other '%' is literal.
class NumberedName {
 public:
  NumberedName(Path folder, std::string before, int digits, std::string after)
      : folder_(std::move(folder)), before_(std::move(before)), after_(std::move(after)), digits_(digits) {}

  /// Returns nothing if the name has no number field, or if a file with exactly this name exists.
  static std::optional<NumberedName> parse(const Path& path);

  Path with(long long number) const;

  /// The number for which `with` gives this file name, if there is one.
  std::optional<long long> number_in(const std::string& name) const;
  bool matches(const std::string& name) const { return number_in(name).has_value(); }

  const Path& folder() const { return folder_; }

 private:
  Path folder_;
  std::string before_;
  std::string after_;
  int digits_;
};

}  // namespace tt
