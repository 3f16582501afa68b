// Fuzz targets: the project's own parsers, as functions of bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tt::test {

struct FuzzTarget {
  std::string_view name;

  /// Throws an `Error` for invalid input. Any other exception is a bug.
  void (*run)(std::string_view input);

  /// The seed corpus of valid inputs.
  std::vector<std::string> seeds;
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace tt::test
