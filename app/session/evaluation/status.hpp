#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/session/document/replacement.hpp"
#include "app/session/document/settings.hpp"
#include "app/session/evaluation/frame_times.hpp"
#include "app/session/evaluation/kernel_files.hpp"
#include "app/session/evaluation/pane_status.hpp"
#include "app/session/evaluation/scorer.hpp"
#include "app/session/evaluation/sweeper.hpp"
#include "app/session/evaluation/thumbnails.hpp"
#include "app/session/sources/dump_survey.hpp"
#include "app/session/sources/folder_listing.hpp"
#include "engine/mode.hpp"
#include "engine/runtime/launch_timer.hpp"

namespace tt {

/// What the UI shows that is not in the document. Errors, times and figures are those of the active pane.
struct Status : WorkspaceStatus {
  /// Work that takes less than this is not announced, as the words would only flicker.
  static constexpr double seconds_until_busy = 0.25;

  ModeChoice mode;
  std::string device;
  Settings settings;
  std::map<std::string, StageTime> times;
  std::string error;                       ///< Why the picture is not the stack's result, for as long as that holds.
  Path missing_file;                       ///< One of the stack's, while there is an error.
  std::string warning;                     ///< How the picture falls short of the files, for as long as it does.
  std::string busy;                        ///< What has been taking a while.
  std::string saving;                      ///< Which saves have been waiting for a while.
  std::optional<Replacement> replacement;  ///< The file that the user is being asked about.
  FrameTimes frame_times;
  std::string orphan;  ///< In a few words, the document that a window left behind, while it is on offer.

  std::map<SourceName, SourceSummary> summaries;
  std::map<std::string, Thumbnail> stage_thumbnails;
  std::map<std::string, Histogram> input_histograms;  ///< Of what each `curves` stage reads.
  std::shared_ptr<const Timings> profile;
  std::shared_ptr<const SweepProgress> sweep;
  std::shared_ptr<const SourceScores> scores;
  std::shared_ptr<const Dump> dump;
  std::shared_ptr<const FolderListing> folder;

  KernelsState kernels;
  std::vector<std::string> kernel_log;

  std::optional<Playback::PlayPosition> position;
  std::vector<share::Program> programs;  ///< Those that are connected.
  bool has_scene = false;                ///< Or a simulation.
  int scene_frame = 0;
  std::optional<double> recorded;  ///< Seconds, while it is recording.
  std::vector<CaptureChoice> captures;
  std::vector<std::string> unallowed_captures;  ///< Sources that wait for the user's word.
};

}  // namespace tt
