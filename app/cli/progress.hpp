#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace tt {

/// Reports a long command's progress and warnings on standard error. On a terminal, the last line is a progress
/// indicator. It is thread-safe.
class Progress {
 public:
  /// `noun` names the steps, for example "files". A `total` of 0 means that the total is unknown.
  Progress(std::size_t total, std::string noun);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void warn(const std::string& message);
  void done();

  /// Records a failure, which `finish` will list.
  void failed(std::string message);

  /// Lists the failures, reports any steps that were not done, and returns whether everything succeeded.
  bool finish();

 private:
  using Clock = std::chrono::steady_clock;
  void draw();
  void erase();

  std::size_t total_;
  std::string noun_;
  bool on_terminal_;
  std::mutex mutex_;
  std::size_t done_ = 0;
  std::vector<std::string> failures_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
  bool visible_ = false;
};

}  // namespace tt
