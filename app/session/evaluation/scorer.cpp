#include "app/session/evaluation/scorer.hpp"

#include <algorithm>

#include "app/common/clock.hpp"
#include "app/common/folder_pairs.hpp"
#include "core/pixels/exact.hpp"
#include "engine/runtime/processor.hpp"

namespace tt {
namespace {

/// Publishing copies all the scores.
constexpr double seconds_between_news = 0.1;

/// All that the thread needs of the document.
struct ScoringJob {
  std::vector<SourceSpec> sources;
  std::map<std::string, SourceName> inputs;
  Frame snapshot;
  Measures measures;
  Mode mode;
};

ScoringJob job_of(const Document& document, Metric metric, Mode mode) {
  const Pane& pane = document.pane();
  ScoringJob job{
      {}, document.needed_inputs(pane), document.snapshot, measures_for(document.other_image(pane), metric), mode};
  job.measures.subject = document.shown_image(pane);
  std::ranges::copy_if(document.sources, std::back_inserter(job.sources), &Source::on_disk);
  if (job.sources.empty()) throw Error("there are no files to score; open a folder");
  for (const auto& [name, given] : job.inputs) {
    const SourceSpec input = SourceSpec::parse(given);
    if (input.endless() || input.kind == SourceSpec::Kind::received)
      throw Error("files cannot be scored with {}, which is not a file", given.text);
  }
  return job;
}

class FileScoring {
 public:
  FileScoring(const ScoringJob& job, const Stack& stack)
      : job_(job), stack_(stack), processor_(make_backend(job.mode)) {}

  Comparison score(const SourceSpec& source, const std::stop_token& stop) {
    std::vector<NamedFrame> frames{{std::string(source_name), source.load().frame}};
    for (const auto& [name, file] : pairs_.partners(job_.inputs, source)) {
      auto& [loaded_from, frame] = loaded_[name];
      if (loaded_from != file) std::tie(frame, loaded_from) = std::pair(SourceSpec::parse(file).load().frame, file);
      frames.push_back({name, frame});
    }
    if (job_.snapshot.owner) frames.push_back({std::string(snapshot_input), job_.snapshot});
    for (const NamedFrame& input : frames) refuse_rounded(input.name, input.frame);
    processor_.move_to(serial_ += 2);  // No file follows from the one before.
    processor_.measure(stack_, frames, {.measures = job_.measures}, stop);
    refuse_findings(stack_);
    const Measurements measurements = processor_.measurements().poll().value_or(Measurements{});
    if (!measurements.comparison) throw Error("{}", measurements.comparison_error);
    return *measurements.comparison;
  }

 private:
  const ScoringJob& job_;
  const Stack& stack_;
  Processor processor_;
  FolderPairs pairs_;
  std::map<std::string, std::pair<SourceName, Frame>> loaded_;
  FrameSerial serial_ = 0;
};

}  // namespace

std::vector<SourceName> SourceScores::worst_first() const {
  std::multimap<double, SourceName> ranked;
  for (const auto& [name, error] : errors) ranked.emplace(-INFINITY, name);
  for (const auto& [name, comparison] : scores) ranked.emplace(rank(comparison, metric), name);
  std::vector<SourceName> names(ranked.size());
  std::ranges::transform(ranked, names.begin(), [](const auto& entry) { return entry.second; });
  return names;
}

void Scorer::start(const Document& document, Metric metric, Mode mode) {
  ScoringJob job = job_of(document, metric, mode);
  SourceScores progress{document.preset_of(document.pane()), document.scored_against(), metric, job.sources.size()};
  thread_ = {};
  publish(progress);
  thread_ =
      std::jthread([this, job = std::move(job), progress = std::move(progress)](const std::stop_token& stop) mutable {
        std::optional<FileScoring> scoring;
        double told = steady_seconds();
        for (const SourceSpec& source : job.sources) {
          try {
            if (stop.stop_requested()) break;
            if (!scoring) scoring.emplace(job, progress.preset.stack);
            const Score score{source.label(), scoring->score(source, stop)};
            progress.scores[source.name] = score.comparison;
            progress.summary.add(score, progress.metric);
          } catch (const Cancelled&) {
            break;
          } catch (const std::exception& error) {
            progress.errors[source.name] = message_of(error);
          }
          if (steady_seconds() - told < seconds_between_news) continue;
          told = steady_seconds();
          publish(progress);
        }
        progress.running = false;
        publish(progress);
      });
}

std::shared_ptr<const SourceScores> Scorer::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

void Scorer::publish(const SourceScores& progress) {
  const auto copy = std::make_shared<const SourceScores>(progress);
  const std::lock_guard lock(mutex_);
  progress_ = copy;
  wake_();
}

}  // namespace tt
