#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace tt {

struct ProgramEnd {
  int status = 0;  ///< The exit status. Negative if a signal killed the program.
  std::string output;
};

enum class Captured : std::uint8_t { output, output_and_errors };

/// Returns a null-terminated array of pointers to `words`, as `exec` takes for its arguments and environment.
std::vector<char*> pointers_to(std::vector<std::string>& words);

/// Runs a program from the PATH, without a shell, and waits for it. Returns nothing if it cannot be started. A request
/// on `stop` terminates the program.
std::optional<ProgramEnd> run_program(std::vector<std::string> words, Captured capture,
                                      const std::stop_token& stop = {});

}  // namespace tt
