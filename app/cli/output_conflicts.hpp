// Keeps the results of `apply` from overwriting its inputs, each other, or files that the user did not name.
#pragma once

#include "app/cli/outputs.hpp"

namespace tt {

/// Throws a `UsageError` if an output is a file that the command reads, or two results would share a file. Throws an
/// `Error` if outputs exist that may be neither replaced nor skipped. It takes time linear in the number of files.
void refuse_conflicts(const std::vector<Output>& outputs, const Arguments& arguments);

}  // namespace tt
