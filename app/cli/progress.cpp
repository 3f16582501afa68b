#include "app/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "app/cli/arguments.hpp"

namespace tt {

Progress::Progress(std::size_t total, std::string noun)
    : total_(total), noun_(std::move(noun)), on_terminal_(total != 1 && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase(); }

void Progress::warn(const std::string& message) {
  const std::lock_guard lock(mutex_);
  erase();
  report_warning(message);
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
  if (total_ > 1 && done_ + failures_.size() < total_)
    report_error(fmt::format("stopped after {} of {} {}", done_, total_, noun_));
  if (!failures_.empty()) report_error(fmt::format("{} of {} {} failed:", failures_.size(), total_, noun_));
  for (const std::string& failure : failures_) report_error(failure);
  return done_ == total_;
}

void Progress::draw() {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || (visible_ && now - drawn_ < std::chrono::milliseconds(100))) return;
  const std::size_t ended = done_ + failures_.size();
  const double rate = static_cast<double>(ended) / std::chrono::duration<double>(now - started_).count();
  std::string line = fmt::format("\r{}{} {}", ended, total_ >= ended ? fmt::format(" of {}", total_) : "", noun_);
  if (!failures_.empty()) line += fmt::format(", {} failed", failures_.size());
  line += fmt::format(", {:.1f} a second", rate);
  if (total_ >= ended) {
    const long left = std::lround(std::ceil(static_cast<double>(total_ - ended) / rate));
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  std::fputs((line + "\x1B[K").c_str(), stderr);
  drawn_ = now;
  visible_ = true;
}

void Progress::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1B[K", stderr);
}

}  // namespace tt
