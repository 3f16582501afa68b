#pragma once

#include <algorithm>

#include "engine/graph/preset.hpp"
#include "engine/runtime/processor.hpp"
#include "media/sources/prefetcher.hpp"

namespace tt {

/// Returns the source that sets the frame rate: the first of a stack's source and inputs that is a stream or, failing
/// that, the first that is the scene.
inline std::optional<SourceSpec> pace_setter(const SourceSpec& source, const Preset& preset) {
  std::vector all{source};
  for (const auto& input : preset.needed_inputs()) all.push_back(SourceSpec::parse(input.second));
  auto found = std::ranges::find_if(all, &SourceSpec::streams);
  if (found == all.end()) found = std::ranges::find_if(all, &SourceSpec::is_time_varying);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

/// The streams (video and live sources) among a stack's source and inputs, the source first.
struct StreamSources {
  std::vector<std::string> names;
  std::vector<SourceSpec> sources;

  static StreamSources of(const SourceSpec& source, const std::map<std::string, SourceName>& inputs) {
    StreamSources streams;
    const auto consider = [&](std::string_view name, const SourceSpec& spec) {
      if (!spec.streams()) return;
      streams.names.emplace_back(name);
      streams.sources.push_back(spec);
    };
    consider(source_name, source);
    for (const auto& [name, given] : inputs) consider(name, SourceSpec::parse(given));
    return streams;
  }

  std::vector<NamedFrame> named(const Prefetcher::FrameSet& step) const {
    std::vector<NamedFrame> frames(names.size());
    for (std::size_t i = 0; i < frames.size(); ++i) frames[i] = {names[i], step.frames.at(i)};
    return frames;
  }

  bool operator==(const StreamSources&) const = default;
};

}  // namespace tt
