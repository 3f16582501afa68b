#include "app/session/evaluation/kernels/kernel_log.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt {
namespace {

void append(std::vector<std::string>& lines, const std::vector<std::string>& more) {
  for (const std::string& line : more) lines.push_back(line.substr(0, KernelLog::max_line_length));
  if (lines.size() > KernelLog::max_lines) lines.erase(lines.begin(), lines.end() - KernelLog::max_lines);
}

}  // namespace

KernelLog::KernelLog(std::function<void()> wake) : wake_(std::move(wake)) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot catch what kernels print: {}", std::strerror(errno));
  std::fflush(stdout);
  original_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  dup2(ends[1], STDOUT_FILENO);
  close(ends[1]);
  thread_ = std::jthread([this, descriptor = ends[0]] { read_all(descriptor); });
}

// That closes the pipe's last writing end, which ends the thread.
KernelLog::~KernelLog() {
  release();
  close(original_);
}

void KernelLog::release() const {
  if (dup2(original_, STDOUT_FILENO) < 0) close(STDOUT_FILENO);
}

void KernelLog::read_all(int descriptor) {
  std::array<char, 1 << 14> chunk{};
  std::string unfinished;
  for (ssize_t size = 0; (size = read(descriptor, chunk.data(), chunk.size())) > 0;) {
    unfinished.append(chunk.data(), size);
    // Stdio writes whole buffers, and the rest at a run's end, where a line counts as finished.
    const bool goes_on = size % 1024 == 0 && unfinished.size() < 2 * chunk.size();
    const std::size_t end = goes_on ? unfinished.rfind('\n') + 1 : unfinished.size();
    const std::lock_guard lock(mutex_);
    append(fresh_, split(unfinished.substr(0, end), "\n"));
    unfinished.erase(0, end);
    wake_();
  }
  close(descriptor);
}

bool KernelLog::take(std::vector<std::string>& lines) {
  const std::lock_guard lock(mutex_);
  append(lines, fresh_);
  return !std::exchange(fresh_, {}).empty();
}

}  // namespace tt
