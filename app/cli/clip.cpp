#include "app/cli/clip.hpp"

#include <deque>
#include <future>

#include "app/cli/progress.hpp"
#include "app/common/stream_sources.hpp"
#include "core/error.hpp"
#include "core/pixels/exact.hpp"
#include "media/recorder.hpp"
#include "media/warnings.hpp"

namespace tt {
namespace {

/// The inputs for the frames of a video or a live source, each in turn.
class Clip {
 public:
  Clip(const Arguments& arguments, const Output& output, const Picture& first, const HeadlessRunner& runner)
      : output_(output),
        runner_(runner),
        source_(output.declared_source()),
        still_(source_.is_time_varying() ? Frame{} : first.frame),
        still_aspect_(first.metadata.pixel_aspect),
        most_(arguments.frames),
        streams_(StreamSources::of(source_, runner.input_names())) {
    if (source_.kind == SourceSpec::Kind::series) add_series_as_long(first.parts.series);
    if (streams_.sources.empty()) return;
    prefetcher_.emplace(streams_.sources);
    step_ = prefetcher_->wait();
    if (!step_) throw Error("{}", read_error());
    motion_ = prefetcher_->state().motion.value_or(motion_);
  }

  /// 0 if it is not known.
  std::size_t length() const {
    const auto all = static_cast<std::size_t>(std::llround(motion_.duration * motion_.rate));
    return most_ && (all == 0 || std::cmp_less(*most_, all)) ? *most_ : all;
  }

  double pixel_aspect() const { return source_.streams() ? motion_.pixel_aspect : still_aspect_; }

  VideoSettings settings_for(const Path& target) const {
    const bool from_video =
        prefetcher_ && streams_.sources[0].kind == SourceSpec::Kind::video && !streams_.sources[0].is_animation();
    return {.target = target,
            .source = from_video ? streams_.sources[0].name.text : "",
            .rate = motion_.rate,
            .pixel_aspect = pixel_aspect(),
            .live = motion_.live};
  }

  std::optional<FrameInput> next() {
    if (most_ && count_ >= *most_) return std::nullopt;
    if (prefetcher_ && count_ > 0) step_ = prefetcher_->wait();
    if (step_) count_ += step_->missing;
    if (whole() || (most_ && count_ >= *most_)) return std::nullopt;
    FrameInput frame_input = FrameInput::of(source_, still_);
    frame_input.follows = count_ > 0 && motion_.in_time;
    frame_input.time = step_ ? step_->time : static_cast<double>(count_) / motion_.rate;
    frame_input.duration = step_ ? step_->duration : 1 / motion_.rate;
    if (step_) std::ranges::move(streams_.named(*step_), std::back_inserter(frame_input.frames));
    for (const auto& input : frame_input.frames) {
      input.name == source_name ? refuse_rounded(output_, input.frame, runner_)
                                : tt::refuse_rounded(input.name, input.frame);
    }
    if (!motion_.in_time && !is_video_name(output_.path)) frame_input.time = 0;
    ++count_;
    return frame_input;
  }

  /// The last frame's source, with its own metadata if it has any.
  Picture picture(const Picture& first) const {
    if (!step_ || !source_.streams()) return first;
    return {.frame = step_->frames[0],
            .metadata = step_->metadata ? *step_->metadata : Metadata{.pixel_aspect = motion_.pixel_aspect}};
  }

  /// That of the last frame. Frames that could not be read are counted.
  long long number() const { return count_ - 1; }

  /// Whether the source has been read to its end.
  bool whole() const { return prefetcher_ && !step_; }
  std::string read_error() const { return prefetcher_ ? prefetcher_->state().read_error : ""; }

 private:
  void add_series_as_long(long long length) {
    for (const auto& [name, given] : runner_.input_names()) {
      const SourceSpec input = SourceSpec::parse(given);
      const std::optional<SourceSpec> series = input.streams() ? std::nullopt : input.as_series();
      if (!series || series->header().value_or(Picture{}).parts.series != length) continue;
      streams_.names.push_back(name);
      streams_.sources.push_back(*series);
    }
  }

  const Output& output_;
  const HeadlessRunner& runner_;
  SourceSpec source_;
  Frame still_;
  double still_aspect_;
  std::optional<int> most_;
  StreamSources streams_;
  std::optional<Prefetcher> prefetcher_;
  std::optional<Prefetcher::FrameSet> step_;
  Motion motion_{.rate = Scene::frame_rate};
  long long count_ = 0;
};

void name_draft(Draft& draft, const Output& output, Progress& progress) {
  if (output.replaces) {
    draft.replace_target();
  } else if (const Path written = draft.take_free_name(); written != output.path) {
    progress.warn(renamed_message(output.path, written));
  }
}

/// A file that lacked some of the source's parts would shift the others, so none is written then.
void write_series(Clip& clip, const Arguments& arguments, const Output& output, const Picture& first,
                  HeadlessRunner& runner) {
  Progress progress(clip.length(), "pictures");
  Draft draft(output.path);
  SeriesWriter writer(draft.path(), output.path, output.series.value_or(std::vector<long long>()));
  while (const std::optional<FrameInput> frame_input = clip.next()) {
    if (Termination::requested() || !clip.read_error().empty()) return;
    const Encoding encoding = Encoding::of(output, clip.picture(first), runner.result_desc(*frame_input), arguments);
    writer.add(runner.run(*frame_input, encoding.wanted), frame_input->duration, encoding.options);
    progress.done();
  }
  if (!clip.read_error().empty()) return;
  for (const std::string& warning : writer.finish())
    progress.warn(fmt::format("{}: {}", output.path.string(), warning));
  name_draft(draft, output, progress);
}

void write_video(Clip& clip, const Arguments& arguments, const Output& output, HeadlessRunner& runner) {
  const Path& path = output.path;
  Progress progress(clip.length(), "frames");
  std::optional<FrameInput> frame_input = clip.next();
  if (!frame_input) throw Error("cannot write {}: there were no frames", path.string());
  const Encoding encoding = Encoding::of(output, {}, runner.result_desc(*frame_input), arguments);
  VideoSettings settings = clip.settings_for(path);
  settings.saving = encoding.options;
  // Under its own name, --skip-existing would take an unfinished video for a finished one.
  Recorder recorder(settings, !output.named || arguments.skip_existing);
  std::exception_ptr failure;
  int count = 0;
  try {
    for (; frame_input; frame_input = Termination::requested() ? std::nullopt : clip.next()) {
      recorder.add({runner.run(*frame_input, encoding.wanted), frame_input->time, frame_input->duration});
      ++count;
      progress.done();
    }
  } catch (const std::exception&) {
    if (count == 0) throw;
    failure = std::current_exception();
  }
  const bool stopped = Termination::requested();
  for (const std::string& warning : recorder.finish(clip.whole()))
    progress.warn(fmt::format("{}: {}", path.string(), warning));
  if (failure || stopped) {
    progress.warn(
        fmt::format("the video is unfinished: {} holds the first {} frames", recorder.keep_partial().string(), count));
  } else if (!clip.read_error().empty()) {
    progress.warn(fmt::format("the video is incomplete: {} holds the {} frames that could be read",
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
  WarningSet warnings;
  std::deque<std::future<void>> writing;
  const auto wait_until = [&](std::size_t left) {
    for (; writing.size() > left; writing.pop_front()) writing.front().get();
  };
  const bool needs_every_frame = arguments.preset.stack.temporal() || arguments.preset.stack.reads_time();
  long long skipped = 0;
  while (const std::optional<FrameInput> frame_input = clip.next()) {
    const Path path = names.with(clip.number());
    const Encoding encoding = Encoding::of(output, clip.picture(first), runner.result_desc(*frame_input), arguments);
    if (arguments.skip_existing && name_is_taken(path)) {
      if (needs_every_frame) runner.run(*frame_input, encoding.wanted);
      ++skipped;
      progress.done();
      continue;
    }
    wait_until(most_writing - 1);
    writing.push_back(
        std::async(std::launch::async, [&, path, encoding, result = runner.run(*frame_input, encoding.wanted)] {
          const Encoded encoded = encode_image(result, file_type_for(path), encoding.options);
          interrupt.shielded([&] {
            if (const Path written = output.write(path, encoded.bytes); written != path)
              progress.warn(renamed_message(path, written));
          });
          const std::lock_guard lock(warning);
          for (const std::string& warning : warnings.add(encoded.warnings))
            progress.warn(fmt::format("{}: {}", path.string(), warning));
          progress.done();
        }));
  }
  wait_until(0);
  if (skipped > 0)
    progress.warn(fmt::format("skipped {} of {} frames of {}, which already exist", skipped, clip.number() + 1,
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
    interrupt.shielded([&] { write_series(clip, arguments, output, first, runner); });
  } else {
    interrupt.shielded([&] { write_video(clip, arguments, output, runner); });
  }
  if (const std::string read_error = clip.read_error(); !read_error.empty()) throw Error("{}", read_error);
}

}  // namespace tt
