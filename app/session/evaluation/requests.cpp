#include "app/session/evaluation/requests.hpp"

#include "app/session/evaluation/layer_requests.hpp"
#include "core/error.hpp"
#include "core/pixels/exact.hpp"

namespace tt {
namespace {

/// Gathers the frames of one pane's request.
class FrameGatherer {
 public:
  FrameGatherer(Sources& sources, PaneRequest& pane) : sources_(sources), pane_(pane) {}

  /// Returns the picture, if it is still and has been loaded.
  std::shared_ptr<const Picture> need(std::string_view name, const SourceName& given) {
    if (sources_.playback.plays(given)) {
      const Frame* const frame = sources_.playback.frame_of(given);
      if (frame != nullptr) add(name, *frame);
      pane_.loading = pane_.loading || frame == nullptr;
      pane_.plays = pane_.plays || frame != nullptr;
      return nullptr;
    }
    if (const SourceSpec spec = given.text.starts_with("scene:") ? SourceSpec::parse(given) : SourceSpec{};
        spec.is_time_varying()) {
      const Prefetcher::FrameSet* const step = sources_.playback.current();
      scene_frame = add(name, pane_.scenes.at(name, spec.size, step != nullptr ? step->time : sources_.scene_time));
      return nullptr;
    }
    const SourceSpec sent = given.text.starts_with("show:") ? SourceSpec::parse(given) : SourceSpec{};
    const bool received = sent.kind == SourceSpec::Kind::received;
    auto loaded = received ? sources_.inbox.picture(sent) : sources_.pictures.get(given);
    if (loaded) add(name, loaded->frame);
    if (received && loaded) received_frame = std::max(received_frame, loaded->frame.content);
    if (received && !loaded) {
      pane_.waiting = true;
      pane_.warning = fmt::format("Waiting for a program to show '{}'.", sent.sent_name);
    }
    pane_.loading = pane_.loading || !loaded;
    if (const std::string read_error = sources_.pictures.read_error(given); !read_error.empty())
      pane_.warning = "The last good picture stays: " + read_error;
    return loaded;
  }

  ContentId scene_frame = 0;
  ContentId received_frame = 0;

 private:
  ContentId add(std::string_view name, const Frame& frame) {
    pane_.request.frames.push_back({std::string(name), frame});
    return frame.content;
  }

  Sources& sources_;
  PaneRequest& pane_;
};

void gather(const Document& document, const Pane& pane, Sources& sources, FrameGatherer& frames, PaneRequest& own) {
  const Source& source = document.source_of(pane);
  const std::map inputs = document.needed_inputs(pane);
  own.unallowed_captures = sources.consent.lacking(source, inputs);
  if (!own.unallowed_captures.empty())
    throw Error("capturing {} has not been allowed, here or with --allow-capture", own.unallowed_captures[0]);
  own.source_unreadable = true;
  const auto still = own.request.scene ? nullptr : frames.need(source_name, source.name);
  own.source_unreadable = false;
  if (still) source.refuse_table(*still);
  for (const auto& [name, given] : sources.folders.partners(inputs, source)) frames.need(name, given);
  if ((pane.image == snapshot_input || pane.other == snapshot_input) && document.snapshot.owner)
    own.request.frames.push_back({std::string(snapshot_input), document.snapshot});
  const bool compares =
      pane.view.versus == Versus::difference || (document.inspection.compares() && &pane == &document.pane());
  for (const auto& input : own.request.frames) {
    if (compares || document.filters(pane))
      refuse_rounded(input.name == source_name ? source.label() : input.name, input.frame);
  }
  if (own.loading) return;
  request_layers(document, pane, still.get(), sources, own);
  own.awaits_layers = own.loading && !sources.playback.advancing();
  if (own.loading) return;
  own.picture = still;
  own.pixel_aspect = still ? still->metadata.pixel_aspect : 1;
  if (sources.playback.plays(source.name)) own.pixel_aspect = sources.playback.pixel_aspect(source.name);
}

void set_time(const Document& document, const Sources& sources, const FrameGatherer& frames, PaneRequest& own) {
  RenderRequest& request = own.request;
  const Prefetcher::FrameSet* const step = own.plays ? sources.playback.current() : nullptr;
  request.source_frame =
      step != nullptr ? step->frames[0].content : std::max(frames.scene_frame, frames.received_frame);
  request.time.reset();
  if (const auto position = own.plays ? sources.playback.position() : std::nullopt)
    request.time = {static_cast<float>(position->time),
                    static_cast<int>(std::lround(position->time * position->motion.rate))};
  request.jumps = sources.playback.jumps() + sources.inbox.jumps() + sources.resets + own.changes_of_source;
  request.playing = request.source_frame != 0 && document.playing &&
                    (request.source_frame != frames.received_frame || sources.inbox.flowing());
  own.has_scene = request.follows_scene_time() || frames.scene_frame != 0;
}

}  // namespace

void follow_streams(const Document& document, Sources& sources) {
  std::vector<SourceName> names;
  for (const Pane& pane : document.panes) {
    const Source& source = document.source_of(pane);
    std::map inputs = document.needed_inputs(pane);
    try {
      inputs = sources.folders.partners(inputs, source);
      if (!sources.consent.lacking(source, inputs).empty()) continue;
    } catch (const Error&) {
      continue;  // Its request reports that.
    }
    names.push_back(source.name);
    for (const auto& input : inputs) names.push_back(input.second);
    for (const Overlay& overlay : source.overlays) {
      if (overlay.visible && may_be_overlay(overlay.source)) names.push_back(overlay.source);
    }
  }
  sources.playback.follow(names);
}

void drop_unused(const Document& document, Sources& sources) {
  const std::size_t count = document.sources.size();
  const std::size_t current = document.pane().source;
  for (const std::size_t place : {current + 1, current + count - 1}) {
    const SourceSpec& neighbour = document.sources[place % count];
    if (neighbour.kind == SourceSpec::Kind::file) sources.pictures.expect(neighbour.name);
  }
  sources.pictures.drop_unused();
  sources.sheets.drop_unused();
}

void update_request(const Document& document, const Pane& pane, Sources& sources, PaneRequest& own) {
  const Source& source = document.source_of(pane);
  RenderRequest& request = own.request;
  request.preset = document.preset_of(pane);
  request.scene = source.kind == SourceSpec::Kind::scene ? std::optional(source.size) : std::nullopt;
  request.frames.clear();
  own.loading = own.waiting = own.awaits_layers = own.source_unreadable = own.plays = false;
  own.error.clear();
  own.warning.clear();
  own.unallowed_captures.clear();
  FrameGatherer frames(sources, own);
  try {
    gather(document, pane, sources, frames, own);
  } catch (const Error& failure) {
    own.error = failure.what();
    own.loading = false;
  }
  if (std::exchange(own.source, source.name) != source.name) ++own.changes_of_source;
  set_time(document, sources, frames, own);
  // What is cached of a frame that is about to pass would never be used.
  request.edited_stage = request.playing ? -1 : request.preset.stack.find(document.edited_stage);
  if (own.plays && own.warning.empty()) own.warning = sources.playback.read_error();
  own.scenes.keep_only(request.frames);
}

}  // namespace tt
