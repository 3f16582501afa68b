#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace tt {

/// What a long command says on standard error. On a terminal, its last line shows how far it is. Any thread may call.
class Progress {
 public:
  /// `noun` names the steps: "files". A `total` of 0 means that it is not known.
  Progress(std::size_t total, std::string noun);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void warn(const std::string& message);
  void done();

  /// It is listed by `finish`.
  void failed(std::string message);

  /// Lists the failures, says so if steps are left, and returns whether all went well.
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
