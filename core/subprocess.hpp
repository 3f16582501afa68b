#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace tt {

struct ProgramEnd {
  int status = 0;  ///< Negative if a signal ended it.
  std::string output;
};

enum class Captured : std::uint8_t { output, output_and_errors };

/// A list that ends in null, as `exec` takes arguments and the environment.
std::vector<char*> pointers_to(std::vector<std::string>& words);

/// Runs a program from the PATH, with no shell, and waits for it. Gives nothing if it cannot be started. `stop` ends
/// it.
std::optional<ProgramEnd> run_program(std::vector<std::string> words, Captured capture,
                                      const std::stop_token& stop = {});

}  // namespace tt
