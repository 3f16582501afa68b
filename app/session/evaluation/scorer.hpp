#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "app/session/document/document.hpp"
#include "engine/mode.hpp"
#include "engine/score.hpp"

namespace tt {

/// How the stack does on each open file.
struct SourceScores {
  Preset preset;
  std::string against;  ///< `Document::scored_against`, when it started.
  Figure figure = Figure::psnr;
  std::size_t total = 0;
  std::map<SourceName, Comparison> scores;
  std::map<SourceName, std::string> errors;
  ScoreSummary summary;
  bool running = true;

  /// The sources with an error, and then the others from the lowest merit up.
  std::vector<SourceName> worst_first() const;
};

/// Scores the first picture of each file on a thread, with a processor of its own, one file at a time.
class Scorer {
 public:
  /// `wake` is called on that thread when there is progress.
  explicit Scorer(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Compares what the active pane shows with what it is held against. Throws an `Error` if that cannot be done.
  void start(const Document& document, Figure figure, Mode mode);

  /// The scores that are done stay.
  void cancel() { thread_.request_stop(); }

  /// Null before the first start. It is a new object after each change.
  std::shared_ptr<const SourceScores> progress() const;

 private:
  void publish(const SourceScores& progress);

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::shared_ptr<const SourceScores> progress_;
  std::jthread thread_;
};

}  // namespace tt
