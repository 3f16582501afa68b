// Temporary folders and child processes.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "core/platform/files.hpp"

namespace tt::test {

using Words = std::vector<std::string>;

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

  /// Returns the sorted names of the entries in this folder, or in its subfolder `inner`.
  Words names(const Path& inner = {}) const;

 private:
  Path path_;
};

struct Finished {
  int status = 0;  ///< The exit status. Negative if a signal killed the process.
  std::string out;
  std::string err;
  long peak_kibibytes = 0;
};

/// A child process, started without a shell. The destructor terminates it if it is still running.
class Process {
 public:
  /// `environment` has NAME=VALUE entries to add.
  Process(const Words& words, const Path& folder, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  Finished wait();
  void signal(int number) const;
  std::string output_so_far() const;

  /// User and system time, in clock ticks.
  long cpu_ticks() const;

 private:
  TemporaryFolder logs_;
  pid_t pid_ = 0;
};

/// Returns the path of the texeltap executable next to the running tests.
std::string texeltap_program();

/// Polls until `condition` holds, for at most half a minute, or three times that under ThreadSanitizer.
bool eventually(const std::function<bool()>& condition);

}  // namespace tt::test
