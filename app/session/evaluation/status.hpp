#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/session/document/replacement.hpp"
#include "app/session/document/settings.hpp"
#include "app/session/evaluation/frame_times.hpp"
#include "app/session/evaluation/kernels/kernel_files.hpp"
#include "app/session/evaluation/panes/pane_status.hpp"
#include "app/session/evaluation/panes/thumbnails.hpp"
#include "app/session/evaluation/scorer.hpp"
#include "app/session/evaluation/sweeper.hpp"
#include "app/session/sources/dump_survey.hpp"
#include "app/session/sources/folder_listing.hpp"
#include "engine/mode.hpp"
#include "engine/runtime/launch_timer.hpp"

namespace tt {

/// The state that the UI shows and that is not in the document. Errors, timings and measurements are the active pane's.
struct Status : WorkspaceStatus {
  /// Work that takes less time than this is not announced, because the message would only flicker.
  static constexpr double seconds_until_busy = 0.25;

  ModeChoice mode;
  std::string device;
  Settings settings;
  std::map<std::string, StageTime> times;
  std::string error;    ///< Why the picture on screen is not the stack's result. Empty if it is.
  Path missing_file;    ///< A missing file that the stack needs. Set only while there is an error.
  std::string warning;  ///< How the picture on screen falls short of its files. Empty if it does not.
  std::string busy;     ///< Describes work that has been running for a while.
  std::string saving;   ///< Describes saves that have been waiting for a while.
  std::optional<Replacement> replacement;  ///< The file that the user is being asked whether to overwrite.
  FrameTimes frame_times;
  std::string orphan;  ///< A short description of the document that is being offered for crash recovery, if any.

  std::map<SourceName, SourceSummary> summaries;
  std::map<std::string, Thumbnail> stage_thumbnails;
  std::map<std::string, Histogram> input_histograms;  ///< The histogram of each `curves` stage's input.
  std::shared_ptr<const Timings> profile;
  std::shared_ptr<const SweepProgress> sweep;
  std::shared_ptr<const SourceScores> scores;
  std::shared_ptr<const Dump> dump;
  std::shared_ptr<const FolderListing> folder;

  KernelsState kernels;
  std::vector<std::string> kernel_log;

  std::optional<Playback::PlayPosition> position;
  std::vector<share::Program> programs;  ///< The connected programs.
  bool has_scene = false;                ///< Whether the scene or a simulation is shown.
  int scene_frame = 0;
  std::optional<double> recorded;  ///< The recording's length in seconds, while recording.
  std::vector<CaptureChoice> captures;
  std::vector<std::string> unallowed_captures;  ///< The capture sources that are waiting for the user's consent.
};

}  // namespace tt
