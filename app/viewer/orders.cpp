#include "app/viewer/orders.hpp"

#include "core/error.hpp"
#include "core/exact.hpp"

namespace tt {

void Orders::update(const Document& document) {
  const SourceSpec& source = document.source();
  const bool scene = source.kind == SourceSpec::Kind::scene;
  order.preset = document.preset;
  order.scene = scene ? std::optional(source.size) : std::nullopt;
  order.frames.clear();
  scene_frame_ = received_frame_ = 0;
  loading = waiting = false;
  error.clear();
  caveat.clear();
  source_unreadable = false;
  unallowed_captures.clear();
  try {
    const std::map inputs = document.needed_inputs();
    unallowed_captures = consent.lacking(source, inputs);
    if (!unallowed_captures.empty())
      throw Error("capturing {} has not been allowed, here or with --allow-capture", unallowed_captures[0]);
    playback_.follow(source, inputs);
    source_unreadable = true;
    const auto still = scene ? nullptr : need(source_name, source.name);
    source_unreadable = false;
    if (still) source.refuse_table(*still);
    for (const auto& [name, given] : inputs) need(name, given);
    if (document.inspection.image == snapshot_input || document.inspection.other == snapshot_input) {
      if (document.snapshot.owner) order.frames.push_back({std::string(snapshot_input), document.snapshot});
    }
    const bool computes = !std::ranges::all_of(order.preset.stack.stages, &Stage::bypassed) ||
                          document.inspection.compares() || document.view.versus == Versus::difference;
    for (const auto& input : order.frames) {
      if (computes) refuse_rounded(input.name == source_name ? source.label() : input.name, input.frame);
    }
    if (!loading) picture = still;
  } catch (const Error& failure) {
    error = failure.what();
    loading = false;
  }

  const Reel::Step* const step = playback_.current();
  order.source_frame = step != nullptr ? step->frames[0].content : std::max(scene_frame_, received_frame_);
  order.time.reset();
  if (const auto position = playback_.position())
    order.time = {static_cast<float>(position->time),
                  static_cast<int>(std::lround(position->time * position->motion.rate))};
  if (std::exchange(source_, source.name) != source.name) ++changes_of_source_;
  order.jumps = playback_.jumps() + inbox_.jumps() + changes_of_source_;
  order.playing =
      order.source_frame != 0 && document.playing && (order.source_frame != received_frame_ || inbox_.flowing());
  // What is cached of a frame that is about to pass would never be used.
  order.edited_stage = order.playing ? -1 : order.preset.stack.find(document.edited_stage);
  if (step != nullptr && caveat.empty()) caveat = playback_.trouble();
  expect_neighbours(document);
  pictures_.drop_unused();
  scenes_.keep_only(order.frames);
}

std::shared_ptr<const Picture> Orders::need(std::string_view name, const SourceName& given) {
  if (playback_.plays(name)) {
    const std::vector<NamedFrame> frames = playback_.frames();
    std::ranges::copy_if(frames, std::back_inserter(order.frames),
                         [&](const NamedFrame& frame) { return frame.name == name; });
    loading = loading || frames.empty();
    return nullptr;
  }
  if (const SourceSpec spec = given.text.starts_with("scene:") ? SourceSpec::parse(given) : SourceSpec{};
      spec.moves()) {
    const Reel::Step* const step = playback_.current();
    order.frames.push_back({std::string(name), scenes_.at(name, spec.size, step != nullptr ? step->time : scene_time)});
    scene_frame_ = order.frames.back().frame.content;
    return nullptr;
  }
  const SourceSpec sent = given.text.starts_with("show:") ? SourceSpec::parse(given) : SourceSpec{};
  const bool received = sent.kind == SourceSpec::Kind::received;
  auto loaded = received ? inbox_.picture(sent) : pictures_.get(given);
  if (received && loaded) received_frame_ = std::max(received_frame_, loaded->frame.content);
  waiting = waiting || (received && !loaded);
  if (received && !loaded) caveat = fmt::format("Waiting for a program to show '{}'.", sent.sent_name);
  if (loaded) order.frames.push_back({std::string(name), loaded->frame});
  loading = loading || !loaded;
  if (const std::string trouble = pictures_.trouble(given); !trouble.empty())
    caveat = "The last good picture stays: " + trouble;
  return loaded;
}

void Orders::expect_neighbours(const Document& document) {
  const std::size_t count = document.sources.size();
  for (const std::size_t place : {document.current + 1, document.current + count - 1}) {
    const SourceSpec& neighbour = document.sources[place % count];
    if (neighbour.kind == SourceSpec::Kind::file) pictures_.expect(neighbour.name);
  }
}

}  // namespace tt
