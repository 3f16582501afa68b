#pragma once

#include <vector>

#include "app/cli/arguments.hpp"

namespace tt {

/// One file that `apply` writes.
struct Output {
  SourceSpec source;
  int frame = 0;
  Path path;
};

/// Throws a `UsageError` if a name has no known format, is used twice, or is that of a file to be read.
std::vector<Output> list_outputs(const Arguments& arguments);

/// Does nothing unless `-o` names a folder.
void make_output_folder(const Arguments& arguments);

}  // namespace tt
