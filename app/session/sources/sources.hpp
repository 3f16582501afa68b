#pragma once

#include "app/common/capture_consent.hpp"
#include "app/common/folder_pairs.hpp"
#include "app/session/sources/inbox.hpp"
#include "app/session/sources/pictures.hpp"
#include "app/session/sources/playback.hpp"
#include "app/session/sources/sheets.hpp"

namespace tt {

/// All that pixels come from. Panes share it, so a file is read once and streams play in step.
struct Sources {
  /// `watcher` must outlast `tasks`.
  Sources(Tasks& tasks, FileWatcher& watcher, const std::function<void()>& wake, CaptureConsent given)
      : consent(std::move(given)), pictures(tasks, watcher), playback(wake), inbox(wake), sheets(tasks) {}

  CaptureConsent consent;
  Pictures pictures;
  Playback playback;
  Inbox inbox;
  Sheets sheets;
  FolderPairs folders;
  std::uint64_t resets = 0;  ///< How often the scene and simulations have been sent back to their start.
  double scene_time = 0;     ///< For a scene that is an input.
};

}  // namespace tt
