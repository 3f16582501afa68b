#include "app/viewer/recording.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include "app/viewer/saver.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

class Recording::CaughtSignals {
 public:
  CaughtSignals() {
    struct sigaction note{};
    note.sa_handler = [](int /*signal*/) { signalled = true; };
    note.sa_flags = SA_RESETHAND | SA_RESTART;
    for (auto& [signal, before] : signals_) {
      sigaction(signal, nullptr, &before);
      if (before.sa_handler != SIG_IGN) sigaction(signal, &note, nullptr);
    }
  }
  CaughtSignals(const CaughtSignals&) = delete;
  CaughtSignals& operator=(const CaughtSignals&) = delete;
  ~CaughtSignals() {
    for (const auto& [signal, before] : signals_) sigaction(signal, &before, nullptr);
  }

 private:
  std::array<std::pair<int, struct sigaction>, 3> signals_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

bool Recording::interrupted() { return signalled; }

void Recording::start(const Motion& motion) {
  rate_ = motion.rate;
  recorder_ = std::make_shared<Recorder>(
      VideoSettings{.target = dated_name(".mp4"), .rate = rate_, .pixel_aspect = motion.pixel_aspect, .live = true});
  signals_ = unfinished_.lock();
  if (!signals_) unfinished_ = signals_ = std::make_shared<CaughtSignals>();
  last_ = {};
  last_added_.reset();
}

void Recording::stop() {
  if (!recorder_) return;
  tasks_.start([this, recorder = std::exchange(recorder_, nullptr),
                held = std::exchange(signals_, nullptr)](const std::stop_token& /*stop*/) {
    const std::vector<std::string> losses = recorder->finish(true);
    return [this, message = saved_message(recorder->draft().take_free_name(), losses)] { tell_(message); };
  });
}

void Recording::add(const Frame& frame, std::optional<double> duration, double now) try {
  constexpr double longest_pause = 2;
  const double gap = duration ? last_.duration : std::min(now - last_added_.value_or(now), longest_pause);
  last_added_ = now;
  last_ = {{}, last_.time + gap, duration.value_or(1 / rate_)};
  recorder_->add({frame, last_.time, last_.duration});
} catch (const Error&) {
  recorder_.reset();
  signals_.reset();
  throw;
}

}  // namespace tt
