#pragma once

#include "app/common/capture_consent.hpp"
#include "app/common/folder_pairs.hpp"
#include "app/session/sources/inbox.hpp"
#include "app/session/sources/pictures.hpp"
#include "app/session/sources/playback.hpp"
#include "app/session/sources/sheets.hpp"

namespace tt {

/// Every provider of source pixels. All panes share it, so each file is read once and streams play in sync.
struct Sources {
  /// `watcher` must outlive `tasks`.
  Sources(Tasks& tasks, FileWatcher& watcher, const std::function<void()>& wake, CaptureConsent given)
      : consent(std::move(given)), pictures(tasks, watcher), playback(wake), inbox(wake), sheets(tasks) {}

  CaptureConsent consent;
  Pictures pictures;
  Playback playback;
  Inbox inbox;
  Sheets sheets;
  FolderPairs folders;
  std::uint64_t resets = 0;  ///< How many times the scene and simulations have been reset.
  double scene_time = 0;     ///< The time at which to render a scene that is used as a named input.
};

}  // namespace tt
