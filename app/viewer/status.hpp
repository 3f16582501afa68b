#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/viewer/dump_survey.hpp"
#include "app/viewer/frame_times.hpp"
#include "app/viewer/inbox.hpp"
#include "app/viewer/kernel_files.hpp"
#include "app/viewer/playback.hpp"
#include "app/viewer/replacement.hpp"
#include "app/viewer/settings.hpp"
#include "app/viewer/sweeper.hpp"
#include "app/viewer/value_reader.hpp"
#include "app/viewer/view.hpp"
#include "engine/mode.hpp"
#include "engine/runtime/launch_timer.hpp"
#include "media/picture.hpp"

namespace tt {

/// What the UI shows that is not in the document.
struct Status {
  /// Work that takes less than this is not announced, as the words would only flicker.
  static constexpr double seconds_until_busy = 0.25;

  ModeChoice mode;
  std::string device;
  Settings settings;
  std::shared_ptr<const Picture> picture;  ///< The source that was loaded last.
  Colour source_colour;
  std::optional<ImageDesc> shown;
  std::map<std::string, StageTime> times;
  std::string error;                       ///< Why the picture is not the stack's result, for as long as that holds.
  Path missing_file;                       ///< One of the stack's, while there is an error.
  std::string caveat;                      ///< How the picture falls short of the files, for as long as it does.
  std::string busy;                        ///< What has been taking a while.
  std::string saving;                      ///< Which saves have been waiting for a while.
  std::optional<Replacement> replacement;  ///< The file that the user is being asked about.
  FrameTimes frame_times;
  std::string orphan;  ///< In a few words, the document that a window left behind, while it is on offer.

  std::optional<ImageDesc> other;  ///< While the view holds a second image.
  bool flickers_to_other = false;
  Display display;                    ///< The view's, with an automatic range filled in.
  std::array<PixelValues, 2> values;  ///< Of the shown image and of the other.
  std::shared_ptr<const Measurements> figures;
  std::shared_ptr<const Timings> profile;
  std::shared_ptr<const SweepProgress> sweep;
  std::shared_ptr<const Dump> dump;

  KernelsState kernels;
  std::vector<std::string> kernel_log;

  std::optional<Playback::Position> position;
  std::optional<Inbox::Position> received;  ///< Of a source that another program has shown.
  bool has_scene = false;
  double pixel_aspect = 1;
  std::optional<double> recorded;  ///< Seconds, while it is recording.
  std::vector<CaptureChoice> captures;
  std::vector<std::string> unallowed_captures;  ///< Sources that wait for the user's word.
};

}  // namespace tt
