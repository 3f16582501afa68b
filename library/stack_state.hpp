#pragma once

#include "engine/graph/preset.hpp"
#include "engine/runtime/processor.hpp"
#include "texeltap/texeltap.hpp"

struct texeltap::Stack::State {
  tt::Preset preset;
  /// The files that the preset itself loads, by input name.
  std::map<std::string, std::pair<tt::SourceName, tt::Frame>> files;
  /// The error for each file that failed to load, by input name. It matters only if the caller does not supply that
  /// input.
  std::map<std::string, std::string> unreadable;
};
