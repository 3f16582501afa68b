#pragma once

#include <map>

#include "app/session/evaluation/pane_images.hpp"
#include "app/session/render/thumbnail_atlas.hpp"

namespace tt {

/// What the list of sources shows of one.
struct SourceSummary {
  Thumbnail thumbnail;
  std::string shape;  ///< An array's own shape and type, or else a picture's size and format.
};

/// Makes thumbnails of sources and of the stack's stages in the background, one at a time, and only of those in view.
///
/// Stages are run once more for theirs, at full size and on a processor of their own, so the window's kernels stay
/// fused. That waits until edits have stopped, and takes at most a tenth of the time while a source plays.
class Thumbnails {
 public:
  struct Wanted {
    std::vector<std::size_t> sources;
    bool stages = false;
  };

  Thumbnails(Tasks& tasks, Mode mode) : tasks_(tasks), mode_(mode) {}

  /// Without `patient`, it does not wait for edits to stop. Returns whether any has changed.
  bool update(const Document& document, const PaneImages& active, Sources& sources, const Wanted& wanted, double now,
              bool patient);

  /// Whether some are under way, or wait for time to pass.
  bool pending() const { return busy_ || postponed_; }

  std::map<SourceName, SourceSummary> of_sources() const;
  const std::map<std::string, Thumbnail>& of_stages() const { return stages_; }

  /// Of what each `curves` stage reads. They are made along with the stages' thumbnails.
  const std::map<std::string, Histogram>& input_histograms() const { return histograms_; }

 private:
  struct Entry {
    SourceSummary summary;
    int cell = 0;
    ContentId content = 0;  ///< Of the picture that it shows, if that was in memory.
    double made_at = 0;
    double wanted_at = 0;
  };
  using StagesKey = std::tuple<Stack, SourceName, std::vector<ContentId>>;

  void update_source(const Source& source, Sources& sources, double now);
  void update_stages(const PaneImages& active, double now, bool patient);
  Entry& new_entry(const SourceName& name);
  void start(std::function<Tasks::Continuation(const std::stop_token&)> work);

  Tasks& tasks_;
  Mode mode_;
  ThumbnailAtlas atlas_;
  std::map<SourceName, Entry> sources_;
  std::map<std::string, Thumbnail> stages_;
  std::map<std::string, Histogram> histograms_;
  StagesKey stages_key_;  ///< What those were started for.
  Stack seen_stack_;
  double edited_at_ = 0;
  double next_stages_at_ = 0;
  std::stop_source cancel_;
  bool busy_ = false;
  bool postponed_ = false;
  bool changed_ = false;
};

}  // namespace tt
