#pragma once

#include <map>

#include "app/session/evaluation/panes/pane_images.hpp"
#include "app/session/render/thumbnail_atlas.hpp"

namespace tt {

/// What the source list shows for one source.
struct SourceSummary {
  Thumbnail thumbnail;
  std::string shape;  ///< An array's own shape and type, or else a picture's size and format.
};

/// Makes thumbnails of the sources and the stack's stages in the background, one at a time, and only for visible items.
///
/// Stage thumbnails come from a second run of the stack, at full size and on a separate processor, so that the window's
/// kernels stay fused. That run waits until editing has stopped, and takes at most a tenth of the time during playback.
class Thumbnails {
 public:
  struct Wanted {
    std::vector<std::size_t> sources;
    bool stages = false;
  };

  Thumbnails(Tasks& tasks, Mode mode) : tasks_(tasks), mode_(mode) {}

  /// Updates the wanted thumbnails, and returns whether any changed. It waits for editing to stop only if `patient` is
  /// set.
  bool update(const Document& document, const PaneImages& active, Sources& sources, const Wanted& wanted, double now,
              bool patient);

  /// Whether any thumbnails are in progress or postponed.
  bool pending() const { return busy_ || postponed_; }

  std::map<SourceName, SourceSummary> of_sources() const;
  const std::map<std::string, Thumbnail>& of_stages() const { return stages_; }

  /// Returns the histogram of each `curves` stage's input. They are computed along with the stage thumbnails.
  const std::map<std::string, Histogram>& input_histograms() const { return histograms_; }

 private:
  struct Entry {
    SourceSummary summary;
    int cell = 0;
    ContentId content = 0;  ///< The content id of the thumbnail's picture, if that picture was in memory.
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
  StagesKey stages_key_;  ///< The stack and inputs for which the stage thumbnails were last started.
  Stack seen_stack_;
  double edited_at_ = 0;
  double next_stages_at_ = 0;
  std::stop_source cancel_;
  bool busy_ = false;
  bool postponed_ = false;
  bool changed_ = false;
};

}  // namespace tt
