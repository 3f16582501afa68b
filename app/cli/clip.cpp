#include "app/cli/clip.hpp"

#include <deque>
#include <future>

#include "app/cli/progress.hpp"
#include "app/common/moving_sources.hpp"
#include "core/error.hpp"
#include "core/exact.hpp"
#include "media/losses.hpp"
#include "media/recorder.hpp"

namespace tt {
namespace {

/// The feeds of a moving source or input, each in turn.
class Clip {
 public:
  Clip(const Arguments& arguments, const Output& output, const Picture& first, const HeadlessRunner& runner)
      : output_(output),
        runner_(runner),
        source_(output.declared_source()),
        still_(source_.moves() ? Frame{} : first.frame),
        still_aspect_(first.metadata.pixel_aspect),
        most_(arguments.frames),
        moving_(MovingSources::of(source_, runner.input_names())) {
    if (source_.kind == SourceSpec::Kind::series) add_series_as_long(first.parts.series);
    if (moving_.sources.empty()) return;
    reel_.emplace(moving_.sources);
    step_ = reel_->wait();
    if (!step_) throw Error("{}", trouble());
    motion_ = reel_->state().motion.value_or(motion_);
  }

  /// 0 if it is not known.
  std::size_t length() const {
    const auto all = static_cast<std::size_t>(std::llround(motion_.duration * motion_.rate));
    return most_ && (all == 0 || std::cmp_less(*most_, all)) ? *most_ : all;
  }

  double pixel_aspect() const { return source_.streams() ? motion_.pixel_aspect : still_aspect_; }

  VideoSettings settings_for(const Path& target) const {
    const bool from_video =
        reel_ && moving_.sources[0].kind == SourceSpec::Kind::video && !moving_.sources[0].is_animation();
    return {.target = target,
            .source = from_video ? moving_.sources[0].name.text : "",
            .rate = motion_.rate,
            .pixel_aspect = pixel_aspect(),
            .live = motion_.live};
  }

  std::optional<Feed> next() {
    if (most_ && count_ >= *most_) return std::nullopt;
    if (reel_ && count_ > 0) step_ = reel_->wait();
    if (step_) count_ += step_->missing;
    if (whole() || (most_ && count_ >= *most_)) return std::nullopt;
    Feed feed = Feed::of(source_, still_);
    feed.follows = count_ > 0 && motion_.in_time;
    feed.time = step_ ? step_->time : static_cast<double>(count_) / motion_.rate;
    feed.duration = step_ ? step_->duration : 1 / motion_.rate;
    if (step_) std::ranges::move(moving_.named(*step_), std::back_inserter(feed.frames));
    for (const auto& input : feed.frames) {
      input.name == source_name ? refuse_rounded(output_, input.frame, runner_)
                                : tt::refuse_rounded(input.name, input.frame);
    }
    if (!motion_.in_time && !is_video_name(output_.path)) feed.time = 0;
    ++count_;
    return feed;
  }

  /// The last feed's source, with its own metadata if it has any.
  Picture picture(const Picture& first) const {
    if (!step_ || !source_.streams()) return first;
    return {.frame = step_->frames[0],
            .metadata = step_->metadata ? *step_->metadata : Metadata{.pixel_aspect = motion_.pixel_aspect}};
  }

  /// That of the last feed. Frames that could not be read are counted.
  long long number() const { return count_ - 1; }

  /// Whether the source has been read to its end.
  bool whole() const { return reel_ && !step_; }
  std::string trouble() const { return reel_ ? reel_->state().trouble : ""; }

 private:
  void add_series_as_long(long long length) {
    for (const auto& [name, given] : runner_.input_names()) {
      const SourceSpec input = SourceSpec::parse(given);
      const std::optional<SourceSpec> series = input.streams() ? std::nullopt : input.as_series();
      if (!series || series->header().value_or(Picture{}).parts.series != length) continue;
      moving_.names.push_back(name);
      moving_.sources.push_back(*series);
    }
  }

  const Output& output_;
  const HeadlessRunner& runner_;
  SourceSpec source_;
  Frame still_;
  double still_aspect_;
  std::optional<int> most_;
  MovingSources moving_;
  std::optional<Reel> reel_;
  std::optional<Reel::Step> step_;
  Motion motion_{.rate = Scene::frame_rate};
  long long count_ = 0;
};

void name_draft(Draft& draft, const Output& output, Progress& progress) {
  if (output.replaces) {
    draft.replace_target();
  } else if (const Path written = draft.take_free_name(); written != output.path) {
    progress.say(renamed_message(output.path, written));
  }
}

/// A file that lacked some of the source's parts would shift the others, so none is written then.
void write_series(Clip& clip, const Arguments& arguments, const Output& output, const Picture& first,
                  HeadlessRunner& runner, const Interrupt& interrupt) {
  Progress progress(clip.length(), "pictures");
  Draft draft(output.path);
  SeriesWriter writer(draft.path(), output.path, output.series.value_or(std::vector<long long>()));
  while (const std::optional<Feed> feed = clip.next()) {
    if (interrupt.pending() || !clip.trouble().empty()) return;
    const Encoding encoding = Encoding::of(output, clip.picture(first), runner.result_desc(*feed), arguments);
    writer.add(runner.run(*feed, encoding.wanted), feed->duration, encoding.options);
    progress.done();
  }
  if (!clip.trouble().empty()) return;
  for (const std::string& loss : writer.finish()) progress.say(fmt::format("{}: {}", output.path.string(), loss));
  name_draft(draft, output, progress);
}

void write_video(Clip& clip, const Arguments& arguments, const Output& output, HeadlessRunner& runner,
                 Interrupt& interrupt) {
  const Path& path = output.path;
  Progress progress(clip.length(), "frames");
  std::optional<Feed> feed = clip.next();
  if (!feed) throw Error("cannot write {}: there were no frames", path.string());
  const Encoding encoding = Encoding::of(output, {}, runner.result_desc(*feed), arguments);
  VideoSettings settings = clip.settings_for(path);
  settings.saving = encoding.options;
  // Under its own name, --skip-existing would take an unfinished video for a finished one.
  Recorder recorder(settings, !output.named || arguments.skip_existing);
  std::exception_ptr failure;
  int count = 0;
  try {
    for (; feed; feed = interrupt.pending() ? std::nullopt : clip.next()) {
      recorder.add({runner.run(*feed, encoding.wanted), feed->time, feed->duration});
      ++count;
      progress.done();
    }
  } catch (const std::exception&) {
    if (count == 0) throw;
    failure = std::current_exception();
  }
  const bool stopped = interrupt.pending();
  for (const std::string& loss : recorder.finish(clip.whole()))
    progress.say(fmt::format("{}: {}", path.string(), loss));
  if (failure || stopped) {
    progress.say(
        fmt::format("the video is unfinished: {} holds the first {} frames", recorder.keep_partial().string(), count));
  } else if (!clip.trouble().empty()) {
    progress.say(fmt::format("the video is incomplete: {} holds the {} frames that could be read",
                             recorder.keep_partial().string(), count));
  } else {
    name_draft(recorder.draft(), output, progress);
  }
  if (failure) std::rethrow_exception(failure);
}

void write_pictures(Clip& clip, const Arguments& arguments, const Output& output, const NumberedName& names,
                    const Picture& first, HeadlessRunner& runner, Interrupt& interrupt) {
  constexpr std::size_t most_writing = 8;
  Progress progress(clip.length(), "frames");
  std::mutex warning;
  Losses losses;
  std::deque<std::future<void>> writing;
  const auto wait_until = [&](std::size_t left) {
    for (; writing.size() > left; writing.pop_front()) writing.front().get();
  };
  const bool needs_every_frame = arguments.preset.stack.temporal() || arguments.preset.stack.reads_time();
  long long skipped = 0;
  while (const std::optional<Feed> feed = clip.next()) {
    const Path path = names.with(clip.number());
    const Encoding encoding = Encoding::of(output, clip.picture(first), runner.result_desc(*feed), arguments);
    if (arguments.skip_existing && name_is_taken(path)) {
      if (needs_every_frame) runner.run(*feed, encoding.wanted);
      ++skipped;
      progress.done();
      continue;
    }
    wait_until(most_writing - 1);
    writing.push_back(std::async(std::launch::async, [&, path, encoding, result = runner.run(*feed, encoding.wanted)] {
      const Encoded encoded = encode_image(result, file_type_for(path), encoding.options);
      interrupt.shielded([&] {
        if (const Path written = output.write(path, encoded.bytes); written != path)
          progress.say(renamed_message(path, written));
      });
      const std::lock_guard lock(warning);
      for (const std::string& loss : losses.add(encoded.losses))
        progress.say(fmt::format("{}: {}", path.string(), loss));
      progress.done();
    }));
  }
  wait_until(0);
  if (skipped > 0)
    progress.say(fmt::format("skipped {} of {} frames of {}, which already exist", skipped, clip.number() + 1,
                             output.source.name.text));
}

}  // namespace

void refuse_rounded(const Output& output, const Frame& source, const HeadlessRunner& runner) {
  const std::optional<FileType> type = writable_type(output.path);
  if (!runner.is_idle() || (type && is_float(sample_in_file(*type, Sample::f32))))
    refuse_rounded(output.source.name.text, source);
}

void apply_to_clip(const Arguments& arguments, const Output& output, const Picture& first, HeadlessRunner& runner,
                   Interrupt& interrupt) {
  Clip clip(arguments, output, first, runner);
  if (output.numbered) {
    write_pictures(clip, arguments, output, *output.numbered, first, runner, interrupt);
  } else if (output.series) {
    interrupt.shielded([&] { write_series(clip, arguments, output, first, runner, interrupt); });
  } else {
    interrupt.shielded([&] { write_video(clip, arguments, output, runner, interrupt); });
  }
  if (const std::string trouble = clip.trouble(); !trouble.empty()) throw Error("{}", trouble);
}

}  // namespace tt
