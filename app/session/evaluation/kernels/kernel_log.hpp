#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace tt {

/// Captures kernels' `printf` output. CUDA writes it to standard output, so this object redirects standard output for
/// as long as it exists.
class KernelLog {
 public:
  static constexpr std::size_t max_lines = 1000;  ///< Only the newest lines are kept.
  static constexpr std::size_t max_line_length = 300;

  /// `wake` is called, on another thread, when there are new lines.
  explicit KernelLog(std::function<void()> wake);
  KernelLog(const KernelLog&) = delete;
  KernelLog& operator=(const KernelLog&) = delete;
  ~KernelLog();

  /// Restores the original standard output.
  void release() const;

  /// Moves the new lines to the end of `lines`. Returns whether there were any.
  bool take(std::vector<std::string>& lines);

 private:
  void read_all(int descriptor);

  std::function<void()> wake_;
  int original_ = -1;
  std::mutex mutex_;
  std::vector<std::string> fresh_;
  std::jthread thread_;
};

}  // namespace tt
