#include "app/session/evaluation/sweeper.hpp"

namespace tt {

void Sweeper::start(SweepProgress progress, std::vector<NamedFrame> inputs, std::string reference, Mode mode,
                    Time time) {
  thread_ = {};
  publish(progress);
  thread_ = std::jthread([this, progress = std::move(progress), inputs = std::move(inputs),
                          reference = std::move(reference), mode, time](const std::stop_token& stop) mutable {
    std::vector<SweepPoint>& points = progress.sweep.points;
    try {
      Processor processor(make_backend(mode));
      processor.generate_kernels(Generation::at_once);
      processor.move_to(0, time);
      SweepRunner runner(progress.sweep, processor, std::move(inputs), reference, stop);
      while (progress.done < points.size()) {
        points[progress.done] = runner.tried(points[progress.done]);
        ++progress.done;
        publish(progress);
      }
    } catch (const Cancelled&) {
      points.resize(progress.done);
    } catch (const std::exception& error) {
      points.at(progress.done++).error = message_of(error);
    }
    progress.running = false;
    publish(progress);
  });
}

std::shared_ptr<const SweepProgress> Sweeper::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

void Sweeper::publish(const SweepProgress& progress) {
  const auto copy = std::make_shared<const SweepProgress>(progress);
  const std::lock_guard lock(mutex_);
  progress_ = copy;
  wake_();
}

}  // namespace tt
