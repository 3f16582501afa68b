#pragma once

#include <optional>
#include <string>

#include "core/files.hpp"

namespace tt {

/// A path whose file name has a "%d" or "%0Nd". Any other '%' is just a letter.
class NumberedName {
 public:
  /// Nothing if the name has no such field, or is that of a file that exists.
  static std::optional<NumberedName> parse(const Path& path);

  Path with(long long number) const;

  /// Whether `with` gives this file name for some number.
  bool matches(const std::string& name) const;

  const Path& folder() const { return folder_; }

 private:
  Path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 1;
};

}  // namespace tt
