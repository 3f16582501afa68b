// The parsers that are written here, as functions of bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tt::test {

struct FuzzTarget {
  std::string_view name;

  /// Throws an `Error` for bad input. Anything else that it throws is a finding.
  void (*run)(std::string_view input);

  /// Good inputs to start from.
  std::vector<std::string> seeds;
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace tt::test
