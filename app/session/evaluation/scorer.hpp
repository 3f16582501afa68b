#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "app/session/document/document.hpp"
#include "engine/mode.hpp"
#include "engine/score.hpp"

namespace tt {

/// The stack's quality scores on each open file.
struct SourceScores {
  Preset preset;
  std::string against;  ///< The value of `Document::scored_against` when scoring started.
  Metric metric = Metric::psnr;
  std::size_t total = 0;
  std::map<SourceName, Comparison> scores;
  std::map<SourceName, std::string> errors;
  ScoreSummary summary;
  bool running = true;

  /// Returns the sources that failed, followed by the others from the worst score to the best.
  std::vector<SourceName> worst_first() const;
};

/// Scores the first picture of each file, one file at a time, on a background thread with its own processor.
class Scorer {
 public:
  /// `wake` is called on the background thread when there is progress.
  explicit Scorer(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Starts comparing the image that the active pane shows with its comparison image, for each file. Throws an `Error`
  /// if they cannot be compared.
  void start(const Document& document, Metric metric, Mode mode);

  /// Stops scoring. Finished scores are kept.
  void cancel() { thread_.request_stop(); }

  /// Returns the scores so far, or null before the first `start`. Each change produces a new object.
  std::shared_ptr<const SourceScores> progress() const;

 private:
  void publish(const SourceScores& progress);

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const SourceScores> progress_;
  std::jthread thread_;
};

}  // namespace tt
