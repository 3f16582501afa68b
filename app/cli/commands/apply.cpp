// Files are decoded ahead and encoded behind, each on a thread of its own, while this thread runs the stack in order.
#include <deque>
#include <future>
#include <thread>

#include "app/cli/byte_budget.hpp"
#include "app/cli/clip.hpp"
#include "app/cli/commands/commands.hpp"
#include "app/cli/headless_runner.hpp"
#include "app/cli/interrupt.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/progress.hpp"
#include "core/error.hpp"
#include "core/platform/draft.hpp"
#include "media/nvjpeg/decoder.hpp"

namespace tt {
namespace {

/// For the files, pictures and results that are under way, beside those of the oldest.
constexpr long long queued_bytes = 1LL << 30;

class FileBatch {
 public:
  FileBatch(const Arguments& arguments, std::vector<Output> outputs)
      : arguments_(arguments), outputs_(std::move(outputs)) {}

  bool run() {
    load_ahead();  // CUDA takes a while to start.
    runner_.emplace(arguments_, series_lengths());
    make_output_folder(arguments_);
    while (!loading_.empty() && !disk_full_) {
      Job job = std::move(loading_.front());
      loading_.pop_front();
      load_ahead();
      while (writing_.size() >= threads_) wait_for_oldest();
      attempt(*job.output, [&] { process(*runner_, std::move(job)); });
    }
    while (!writing_.empty()) wait_for_oldest();
    return progress_.finish();
  }

  FileBatch(const FileBatch&) = delete;
  FileBatch& operator=(const FileBatch&) = delete;
  ~FileBatch() {
    while (!loading_.empty()) loading_.pop_front();  // In this order, as each may be waiting for the one before.
  }

 private:
  struct Job {
    const Output* output;
    std::unique_ptr<ByteBudget::Share> share;
    std::future<Picture> picture;  ///< None for the scene, or for the frames of a clip.
  };

  struct Result {
    Frame on_host;
    std::shared_ptr<GpuJpeg> on_gpu;

    Encoded encode(FileType type, const SaveOptions& options) const {
      return on_gpu ? encode_image(*on_gpu, options) : encode_image(on_host, type, options);
    }
  };

  std::set<long long> series_lengths() const {
    std::set<long long> lengths;
    for (const Output& output : outputs_) {
      if (output.source.kind == SourceSpec::Kind::series)
        lengths.insert(output.source.header().value_or(Picture{}).parts.series);
    }
    return lengths;
  }

  /// nvJPEG's pixels differ slightly from libjpeg's. That would show in a lossless result, and beside another input.
  bool may_decode_on_gpu(const Output& output) const {
    return arguments_.mode.value_or(Mode::cuda_copy) == Mode::cuda_copy && !has_inputs_ && !output.is_clip() &&
           writable_type(output.path) == FileType::jpeg;
  }

  void load_ahead() {
    for (; next_ < outputs_.size() && loading_.size() < most_loading_; ++next_) {
      Job& job = loading_.emplace_back(&outputs_[next_], std::make_unique<ByteBudget::Share>(budget_));
      const SourceSpec& source = job.output->source;
      const bool streamed =
          source.is_time_varying() && source.kind != SourceSpec::Kind::series && job.output->is_clip();
      if (source.kind == SourceSpec::Kind::scene || streamed) continue;
      DecoderMemory memory{.admit = [&share = *job.share](long long bytes) { share.take(bytes); }};
      if (runner_ && runner_->copies_to_gpu())
        memory.allocate = std::bind_front(&Backend::allocate_frame, &runner_->processor().backend());
      if (may_decode_on_gpu(*job.output)) memory.gpu_jpegs = &gpu_decoder_;
      job.picture = std::async(std::launch::async, [&output = *job.output, memory] {
        return (output.is_clip() && output.source.is_time_varying() ? output.source : output.declared_source())
            .load(memory);
      });
    }
  }

  void process(HeadlessRunner& runner, Job job) {
    const Output& output = *job.output;
    const Picture picture = job.picture.valid() ? job.picture.get() : Picture{};
    if (picture.frame.on_device) most_loading_ = 4 * threads_;  // Those threads mostly wait for their batch.
    output.source.refuse_table(picture);
    runner.pair_inputs_with(output.source);
    std::ranges::move(runner.take_notices(), std::back_inserter(notices_));
    if (output.is_clip()) {
      tell_about(output.source, picture, output.source.is_time_varying() ? picture.parts.series : 1);
      apply_to_clip(arguments_, output, picture, runner, interrupt_);
      progress_.done();
      return;
    }
    FrameInput frame_input = FrameInput::of(output.source, picture.frame);
    const ImageDesc desc = runner.result_desc(frame_input);
    Encoding encoding = Encoding::of(output, picture, desc, arguments_);
    const FileType type = file_type_for(output.path);
    refuse_rounded(output, picture.frame, runner);
    job.share->take(
        2 * desc.with_sample(encoding.wanted.value_or(desc.format.sample)).byte_size());  // The result, and its file.
    const bool on_gpu = runner.copies_to_gpu() && type == FileType::jpeg && !encoding.wanted &&
                        is_stored_unchanged(type, desc, encoding.options);
    Result result{.on_gpu = on_gpu ? gpu_encoders_.acquire(desc) : nullptr};
    const int frames = arguments_.animates() && !output.source.is_time_varying() ? arguments_.frames.value_or(1) : 1;
    for (int frame = 0; frame < frames; ++frame) {  // One picture gets the last.
      std::tie(frame_input.follows, frame_input.time) = std::pair(frame > 0, frame / Scene::frame_rate);
      if (result.on_gpu) {
        runner.run_into(result.on_gpu->frame(), result.on_gpu->stream(), frame_input);
      } else {
        result.on_host = runner.run(frame_input, encoding.wanted);
      }
    }

    const bool keeps_layers = picture.format == "OpenEXR" && picture.parts.count > 1 && type == FileType::exr &&
                              !output.source.name.options.contains("index") &&
                              std::filesystem::is_regular_file(output.source.name.text);
    tell_about(output.source, picture, keeps_layers ? picture.parts.count : 1);
    if (output.source.streams() && output.source.on_disk() && picture.parts.count == 1)
      progress_.warn(fmt::format("{} is a video, and only its first frame was written", output.source.name.text));
    if (keeps_layers) encoding.options.layers_from = output.source.name.text;
    const auto encode = [=, this, &output](std::unique_ptr<ByteBudget::Share> /*share*/, Result image) {
      attempt(output, [&] {
        const Encoded encoded = std::exchange(image, {}).encode(type, encoding.options);
        write(output, encoded);
      });
    };
    writing_.push_back(std::async(std::launch::async, encode, std::move(job.share), std::move(result)));
  }

  void tell_about(const SourceSpec& source, const Picture& picture, long long parts_used) {
    for (const std::string& notice : std::exchange(notices_, {})) progress_.warn(notice);
    for (const std::string& notice : notices_about(source, picture, parts_used)) progress_.warn(notice);
  }

  void write(const Output& output, const Encoded& encoded) {
    interrupt_.shielded([&] {
      const Path path = output.write(output.path, encoded.bytes);
      if (path != output.path) progress_.warn(renamed_message(output.path, path));
      for (const std::string& warning : encoded.warnings) progress_.warn(fmt::format("{}: {}", path.string(), warning));
      progress_.done();
    });
  }

  /// Among several sources, one that fails is only noted.
  template <class Work>
  void attempt(const Output& output, const Work& work) {
    try {
      work();
    } catch (const std::exception& error) {
      if (outputs_.size() == 1) throw;
      if (dynamic_cast<const DiskFull*>(&error) != nullptr && disk_full_.exchange(true)) return;
      const std::string message = message_of(error);
      const std::string& name = output.source.name.text;
      progress_.failed(message.starts_with("cannot read " + name) || message.starts_with(name)
                           ? message
                           : fmt::format("{}: {}", name, message));
    }
  }

  void wait_for_oldest() {
    std::future<void> oldest = std::move(writing_.front());
    writing_.pop_front();
    oldest.get();
  }

  const Arguments& arguments_;
  const std::vector<Output> outputs_;
  const bool has_inputs_ = !arguments_.preset.needed_inputs().empty();
  const std::size_t threads_ = std::thread::hardware_concurrency() + 1;  ///< For decoding, and as many for encoding.
  std::size_t most_loading_ = threads_;
  Progress progress_{outputs_.size(), "files"};
  Interrupt interrupt_{[this] { progress_.finish(); }};
  ByteBudget budget_{queued_bytes};
  std::optional<HeadlessRunner> runner_;
  GpuJpegDecoder gpu_decoder_;
  GpuJpegEncoders gpu_encoders_;
  std::vector<std::string> notices_;
  std::atomic<bool> disk_full_ = false;
  std::size_t next_ = 0;
  std::deque<Job> loading_;
  std::deque<std::future<void>> writing_;
};

void report_skipped(std::vector<Path> paths) {
  constexpr std::size_t most_named = 20;
  if (paths.empty()) return;
  std::ranges::sort(paths, [](const Path& a, const Path& b) { return naturally_less(a.native(), b.native()); });
  std::string names;
  for (const Path& path : std::span(paths).first(std::min(paths.size(), most_named))) {
    std::error_code unreadable;
    names += fmt::format("{}{}{}", names.empty() ? "" : ", ", path.string(),
                         std::filesystem::is_directory(path, unreadable) ? "/" : "");
  }
  if (paths.size() > most_named) names += fmt::format(" and {} more", paths.size() - most_named);
  report_warning(fmt::format(
      "skipped {} {}: {}", paths.size(),
      paths.size() == 1 ? "entry that is not a picture or a video" : "entries that are not pictures or videos", names));
}

}  // namespace

int run_apply(const Arguments& arguments) {
  std::jthread cuda_start;  // Checking thousands of names takes about as long.
  if (arguments.sources.size() > 1 && arguments.mode != Mode::cpu) cuda_start = std::jthread(probe_cuda);
  std::vector<Output> outputs = list_outputs(arguments);
  report_skipped(arguments.skipped);
  std::ranges::for_each(clear_abandoned_drafts(outputs.at(0).path.parent_path()), report_warning);
  if (arguments.skip_existing) {
    const std::size_t all = outputs.size();
    const std::size_t skipped =
        std::erase_if(outputs, [](const Output& output) { return !output.numbered && name_is_taken(output.path); });
    if (skipped > 0) report_warning(fmt::format("skipped {} of {} files, which already exist", skipped, all));
  }
  return outputs.empty() || FileBatch(arguments, std::move(outputs)).run() ? 0 : 1;
}

}  // namespace tt
