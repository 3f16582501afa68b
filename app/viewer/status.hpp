#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/viewer/playback.hpp"
#include "app/viewer/settings.hpp"
#include "engine/mode.hpp"
#include "engine/pass_timer.hpp"
#include "media/picture.hpp"

namespace tt {

/// What the UI shows that is not in the document.
struct Status {
  ModeChoice mode;
  std::string device;
  Settings settings;
  std::shared_ptr<const Picture> picture;  ///< The source that was loaded last.
  std::optional<ImageDesc> shown;
  std::map<std::string, StageTime> times;
  std::string error;   ///< Why the picture is not the stack's result, for as long as that holds.
  std::string caveat;  ///< How the picture falls short of the files, for as long as it does.
  std::string busy;    ///< What has been taking a while.
  double frame_rate = 0;

  std::optional<Playback::Position> position;
  bool has_scene = false;
  double pixel_aspect = 1;
  std::optional<double> recorded;  ///< Seconds, while it is recording.
  std::vector<CaptureChoice> captures;
};

}  // namespace tt
