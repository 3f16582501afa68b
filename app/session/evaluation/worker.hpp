#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "engine/mode.hpp"
#include "engine/runtime/processor.hpp"

namespace tt {

/// Runs stacks off the UI thread, one at a time, from host memory to host memory.
class Worker {
 public:
  struct Job {
    Stack stack;
    std::vector<NamedFrame> inputs;
    Outputs requested;
    FrameSerial serial = 0;
    Time time;
    /// The temporal history, if another processor keeps it between jobs. It is returned in `Outcome::history`.
    std::optional<History> history;
  };

  /// The result of a job. It has either frames or an error, or neither if the job was cancelled.
  struct Outcome {
    std::vector<Frame> frames;  ///< The stack's result, followed by the extra outputs.
    std::optional<Timings> timings;
    std::optional<Measurements> measurements;
    std::string error;
    bool out_of_memory = false;
    History history_used;  ///< A copy of the history that the frames were computed with.
    std::optional<History> history;
  };

  /// `wake` is called on the worker's thread when there is an outcome to take.
  Worker(Mode mode, Generation generation, std::function<void()> wake);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { cancel(); }

  /// Starts a job. Call it only after the previous job's outcome has been taken.
  void start(Job job);
  void cancel() { stop_job_.request_stop(); }
  std::optional<Outcome> take_outcome();

 private:
  void serve(const std::stop_token& stop);
  Outcome run(Job& job, const std::stop_token& stop);

  Mode mode_;
  Generation generation_;
  std::function<void()> wake_;
  std::unique_ptr<Processor> processor_;  ///< Created by the first job.
  std::mutex mutex_;
  std::condition_variable_any job_given_;
  std::optional<Job> job_;
  std::optional<Outcome> outcome_;
  std::stop_source stop_job_;
  std::jthread thread_;
};

}  // namespace tt
