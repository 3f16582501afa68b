#include "app/session/evaluation/worker.hpp"

#include "core/error.hpp"

namespace tt {

Worker::Worker(Mode mode, Generation generation, std::function<void()> wake)
    : mode_(mode),
      generation_(generation),
      wake_(std::move(wake)),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Worker::start(Job job) {
  const std::lock_guard lock(mutex_);
  job_ = std::move(job);
  stop_job_ = {};
  job_given_.notify_one();
}

std::optional<Worker::Outcome> Worker::take_outcome() {
  const std::lock_guard lock(mutex_);
  return std::exchange(outcome_, std::nullopt);
}

void Worker::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (job_given_.wait(lock, stop, [&] { return job_.has_value(); })) {
    Job job = std::exchange(job_, std::nullopt).value_or(Job{});
    const std::stop_token stop_job = stop_job_.get_token();
    lock.unlock();
    Outcome outcome = run(job, stop_job);
    lock.lock();
    outcome_ = std::move(outcome);
    wake_();
  }
}

Worker::Outcome Worker::run(Job& job, const std::stop_token& stop) {
  Outcome outcome;
  try {
    if (!processor_) processor_ = std::make_unique<Processor>(make_backend(mode_));
    processor_->generate_kernels(job.requested.profile ? Generation::at_once : generation_);
    if (job.history) processor_->take_history(std::move(*job.history));
    processor_->move_to(job.serial, job.time);
    LaunchTimer& timer = processor_->timer();
    try {
      outcome = {processor_->process_all(job.stack, job.inputs, job.requested, stop), timer.poll(),
                 processor_->measurements().poll()};
      outcome.history_used = processor_->executor().history;
    } catch (const Cancelled&) {
      processor_->backend().finish();  // The history may be used on another stream next.
    }
  } catch (const std::exception& error) {
    outcome = {.error = message_of(error), .out_of_memory = dynamic_cast<const OutOfMemory*>(&error) != nullptr};
  }
  if (job.history) outcome.history = processor_ ? processor_->give_history() : std::move(job.history);
  return outcome;
}

}  // namespace tt
