#include "app/session/evaluation/orders.hpp"

#include "app/session/evaluation/trimming_orders.hpp"
#include "core/error.hpp"
#include "core/exact.hpp"

namespace tt {
namespace {

/// Gathers the frames of one pane's order.
class FrameGatherer {
 public:
  FrameGatherer(Sources& sources, PaneOrder& pane) : sources_(sources), pane_(pane) {}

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
        spec.moves()) {
      const Reel::Step* const step = sources_.playback.current();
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
      pane_.caveat = fmt::format("Waiting for a program to show '{}'.", sent.sent_name);
    }
    pane_.loading = pane_.loading || !loaded;
    if (const std::string trouble = sources_.pictures.trouble(given); !trouble.empty())
      pane_.caveat = "The last good picture stays: " + trouble;
    return loaded;
  }

  ContentId scene_frame = 0;
  ContentId received_frame = 0;

 private:
  ContentId add(std::string_view name, const Frame& frame) {
    pane_.order.frames.push_back({std::string(name), frame});
    return frame.content;
  }

  Sources& sources_;
  PaneOrder& pane_;
};

void gather(const Document& document, const Pane& pane, Sources& sources, FrameGatherer& frames, PaneOrder& own) {
  const Source& source = document.source_of(pane);
  const std::map inputs = document.needed_inputs(pane);
  own.unallowed_captures = sources.consent.lacking(source, inputs);
  if (!own.unallowed_captures.empty())
    throw Error("capturing {} has not been allowed, here or with --allow-capture", own.unallowed_captures[0]);
  own.source_unreadable = true;
  const auto still = own.order.scene ? nullptr : frames.need(source_name, source.name);
  own.source_unreadable = false;
  if (still) source.refuse_table(*still);
  for (const auto& [name, given] : sources.folders.partners(inputs, source)) frames.need(name, given);
  if ((pane.image == snapshot_input || pane.other == snapshot_input) && document.snapshot.owner)
    own.order.frames.push_back({std::string(snapshot_input), document.snapshot});
  const bool compares =
      pane.view.versus == Versus::difference || (document.inspection.compares() && &pane == &document.pane());
  for (const auto& input : own.order.frames) {
    if (compares || document.filters(pane))
      refuse_rounded(input.name == source_name ? source.label() : input.name, input.frame);
  }
  if (own.loading) return;
  order_trimmings(document, pane, still.get(), sources, own);
  own.awaits_trimmings = own.loading && !sources.playback.moving_on();
  if (own.loading) return;
  own.picture = still;
  own.pixel_aspect = still ? still->metadata.pixel_aspect : 1;
  if (sources.playback.plays(source.name)) own.pixel_aspect = sources.playback.pixel_aspect(source.name);
}

void set_time(const Document& document, const Sources& sources, const FrameGatherer& frames, PaneOrder& own) {
  Order& order = own.order;
  const Reel::Step* const step = own.plays ? sources.playback.current() : nullptr;
  order.source_frame = step != nullptr ? step->frames[0].content : std::max(frames.scene_frame, frames.received_frame);
  order.time.reset();
  if (const auto position = own.plays ? sources.playback.position() : std::nullopt)
    order.time = {static_cast<float>(position->time),
                  static_cast<int>(std::lround(position->time * position->motion.rate))};
  order.jumps = sources.playback.jumps() + sources.inbox.jumps() + sources.resets + own.changes_of_source;
  order.playing = order.source_frame != 0 && document.playing &&
                  (order.source_frame != frames.received_frame || sources.inbox.flowing());
  own.has_scene = order.follows_scene_time() || frames.scene_frame != 0;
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
      continue;  // Its order reports that.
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

void update_order(const Document& document, const Pane& pane, Sources& sources, PaneOrder& own) {
  const Source& source = document.source_of(pane);
  Order& order = own.order;
  order.preset = document.preset_of(pane);
  order.scene = source.kind == SourceSpec::Kind::scene ? std::optional(source.size) : std::nullopt;
  order.frames.clear();
  own.loading = own.waiting = own.awaits_trimmings = own.source_unreadable = own.plays = false;
  own.error.clear();
  own.caveat.clear();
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
  order.edited_stage = order.playing ? -1 : order.preset.stack.find(document.edited_stage);
  if (own.plays && own.caveat.empty()) own.caveat = sources.playback.trouble();
  own.scenes.keep_only(order.frames);
}

}  // namespace tt
