#include "app/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "app/cli/arguments.hpp"

namespace tt {

Progress::Progress(std::size_t total, std::string noun)
    : total_(total), noun_(std::move(noun)), on_terminal_(total > 1 && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase(); }

void Progress::say(const std::string& message) {
  const std::lock_guard lock(mutex_);
  erase();
  report(message);
}

void Progress::done() {
  const std::lock_guard lock(mutex_);
  ++done_;
  draw();
}

void Progress::failed(std::string message) {
  const std::lock_guard lock(mutex_);
  failures_.push_back(std::move(message));
  draw();
}

bool Progress::finish() {
  const std::lock_guard lock(mutex_);
  erase();
  if (done_ + failures_.size() < total_) report(fmt::format("stopped after {} of {} {}", done_, total_, noun_));
  if (!failures_.empty()) report(fmt::format("{} of {} {} failed:", failures_.size(), total_, noun_));
  for (const std::string& failure : failures_) report(failure);
  return done_ == total_;
}

void Progress::draw() {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || (visible_ && now - drawn_ < std::chrono::milliseconds(100))) return;
  const std::size_t ended = done_ + failures_.size();
  const double rate = static_cast<double>(ended) / std::chrono::duration<double>(now - started_).count();
  const long left = std::lround(std::ceil(static_cast<double>(total_ - ended) / rate));
  const std::string failures = failures_.empty() ? "" : fmt::format(", {} failed", failures_.size());
  const std::string line = fmt::format("\r{} of {} {}{}, {:.1f} a second, {}:{:02} left\x1B[K", ended, total_, noun_,
                                       failures, rate, left / 60, left % 60);
  std::fputs(line.c_str(), stderr);
  drawn_ = now;
  visible_ = true;
}

void Progress::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1B[K", stderr);
}

}  // namespace tt
