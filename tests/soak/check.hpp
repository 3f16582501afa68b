#pragma once

#include <chrono>

#include "app/session/document/command.hpp"
#include "app/session/evaluation/status.hpp"

namespace tt::soak {

/// Compares the result that the window saves with that of a new processor, which reloads the files.
class Check {
 public:
  /// Whether nothing in the document depends on time.
  static bool suits(const Document& document);

  Check(const Document& document, Mode mode);

  /// Returns the commands that make the window save its result, unless the stack cannot run.
  std::vector<Command> commands() const;

  /// Throws if the window's result differs, or if the window takes too long to produce a result or the same error.
  bool passed(const Status& status) const;

  bool has_picture() const { return error_.empty(); }

 private:
  Frame fresh_;
  std::string error_;
  std::string about_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace tt::soak
