#pragma once

#include "engine/graph/preset.hpp"
#include "engine/runtime/processor.hpp"
#include "texeltap/texeltap.hpp"

struct texeltap::Stack::State {
  tt::Preset preset;
  std::map<std::string, std::pair<tt::SourceName, tt::Frame>> files;  ///< What the preset itself has to load, by input.
  std::map<std::string, std::string>
      unreadable;  ///< Why one could not be, which matters only if the caller gives none.
};
