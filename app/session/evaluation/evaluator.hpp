#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "app/session/evaluation/input_buffers.hpp"
#include "app/session/evaluation/run_inputs.hpp"
#include "app/session/evaluation/worker.hpp"
#include "app/session/render/frame_texture.hpp"
#include "app/session/render/mapped_work.hpp"
#include "app/session/sources/scene.hpp"
#include "engine/graph/preset.hpp"

namespace tt {

/// Everything that a pane's rendered picture depends on.
struct RenderRequest {
  Preset preset;
  int edited_stage = -1;
  std::optional<Size> scene;       ///< Set if the scene is the source.
  std::vector<NamedFrame> frames;  ///< The source, unless that is the scene, and the named inputs.
  ContentId source_frame = 0;      ///< Changes with each new frame of a video or a live source.
  std::uint64_t jumps = 0;         ///< Changes when the source moves to any frame other than the next one.
  bool playing = false;
  std::optional<Time> time;  ///< The time of a stream's frame. If unset, the scene's time is used.

  Measures measures;        ///< The measurements to compute. Their subject is the image that is displayed.
  std::string other;        ///< The name of a second image to display, or empty.
  bool difference = false;  ///< Whether the difference between the two images is displayed too.
  bool profile = false;

  bool follows_scene_time() const { return scene || (!time && preset.stack.reads_time()); }
  bool shows(std::string_view image) const { return measures.subject == image || other == image; }
  Outputs requested() const;
  bool same_as(const RenderRequest& other) const;
  bool plays_on(const RenderRequest& before) const;
};

/// Keeps the textures of one pane up to date: its source, the stack's result and the other images that it shows.
///
/// In `cuda-interop` mode the stack runs directly on the GL textures, within the frame. GL has to wait for that, so
/// slow stacks run on the worker thread instead, as all stacks do in the other modes. The previous picture stays on
/// screen meanwhile.
class Evaluator {
 public:
  Evaluator(Mode mode, std::function<void()> wake, Generation generation = Generation::in_background);

  /// Submits a request, which supersedes older ones. A request identical to the last one is ignored.
  void request(const RenderRequest& request);
  void set_scene_time(double seconds);

  /// Returns the time that was last passed to the kernels.
  Time time() const { return time_; }

  /// Collects finished work. It never blocks.
  void poll();

  /// Starts any pending evaluation, either on the worker thread or as a job added to `work`. The caller must run `work`
  /// before calling any other method.
  void start(MappedWork& work);

  /// Neither `source` nor `result` has a texture before the first request. `result` returns the source until the stack
  /// has produced a result for it.
  const Shown& source() const { return source_; }
  const Shown& result() const { return result_.texture != nullptr ? result_ : source_; }

  bool has_result() const { return result_.texture != nullptr; }

  /// The name of the difference image. No stage or input can have this name.
  static constexpr const char* difference_name = ":gaps";

  /// Returns an image that the request displays, by name. It has no texture until it has been computed.
  Shown image(const std::string& name) const;

  /// Returns `Frame::exact` of the input displayed under this name. The result of an empty stack counts as the source.
  std::shared_ptr<const Frame> exact(const std::string& name) const;

  /// Returns the inputs of the result on screen. During playback, the last request may already be for the next frame.
  const RunInputs& result_inputs() const { return result_inputs_; }
  Mode mode() const { return mode_; }

  /// Returns, in host memory, every input that the last request's stack reads. This renders the scene again.
  std::vector<NamedFrame> host_inputs();

  /// `measurements` and `profile` are null unless they were requested, and point to a new object after each run.
  const std::shared_ptr<const Measurements>& measurements() const { return measurements_; }
  const std::shared_ptr<const Timings>& profile() const { return profile_; }

  /// Whether the measurements for the last request are still pending.
  bool measuring() const { return !settled_ || due_ || running_ || (gl_ && gl_->processor().measurements().waiting()); }

  /// Returns a number that changes whenever the textures do. It is unique across all evaluators.
  std::uint64_t revision() const { return revision_; }

  /// Returns the number of results and errors produced so far.
  std::uint64_t results() const { return results_; }

  /// Whether the result belongs to the last request, or to one that differed only in being for an earlier frame.
  bool shows_preset() const { return shows_preset_; }

  /// Whether the last request has produced a picture or an error.
  bool settled() const { return settled_; }
  /// Whether the textures have yet to catch up with the last request.
  bool behind() const { return running_ || (due_ && !settled_); }
  bool working_async() const { return running_.has_value(); }
  bool wants_update() const;

  const std::string& error() const { return error_; }
  const std::map<std::string, StageTime>& times() const { return times_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Running {
    Frame source;
    std::vector<std::string> extras;
    std::uint64_t request_number;
    Clock::time_point started;
    RunInputs inputs;
  };

  void evaluate(MappedWork& work);
  void advance_serial();
  void prepare_source();
  GlProcessor& gl();
  bool try_on_gl(MappedWork& work);
  const Program* plan_on_gl();
  void run_on_gl(const Program& plan, const Mapping& mapping);
  void fail_on_gl(const std::exception& error);
  void start_async();
  void finish_async(const Running& job, const Worker::Outcome& outcome);
  void note(const Timings& timings);
  void note(std::optional<Measurements> measurements);
  RunInputs ordered_inputs() const;
  void show(const Shown& result, RunInputs inputs);
  void fail(std::string error);

  Mode mode_;
  Generation generation_;
  std::function<void()> wake_;
  RenderRequest request_;
  std::uint64_t request_number_ = 0;
  std::uint64_t made_room_for_ = 0;  ///< The number of the last request for which the GL processor's memory was freed.
  int lacked_memory_ = 0;            ///< How often the last request has run out of memory on the interop path.
  double scene_time_ = 0;
  /// The source frame, the jump count and the scene time at the last evaluation.
  std::tuple<ContentId, std::uint64_t, double> evaluated_at_;
  FrameSerial serial_ = 0;
  /// Whether, at the last evaluation, the source was a video or live source or the stack read the time.
  bool moved_ = false;
  Time time_;
  bool due_ = false;
  bool settled_ = false;
  bool may_repeat_ = false;
  bool ran_on_gl_ = false;  ///< Whether the last run used the GL textures directly.
  std::optional<Running> running_;

  std::unique_ptr<GlProcessor> gl_;  ///< Created when the first stack runs in `cuda-interop` mode.
  std::unique_ptr<Scene> scene_;
  FrameTexture source_texture_;
  FrameTexture result_texture_;
  std::array<FrameTexture, 3> extra_textures_;
  ContentId source_content_ = dynamic_content;
  InputBuffers input_buffers_;
  std::vector<GlInput> gl_inputs_;

  Shown source_;
  Shown result_;
  RunInputs result_inputs_;
  std::map<std::string, Shown> extras_;
  std::shared_ptr<const Measurements> measurements_;
  std::shared_ptr<const Timings> profile_;
  std::uint64_t revision_ = 0;
  std::uint64_t results_ = 0;
  bool shows_preset_ = false;
  std::string error_;
  std::map<std::string, StageTime> times_;
  double microseconds_per_read_ = 1e-5;  ///< The initial value assumes a modest GPU until it has been measured.

  Worker worker_;
};

}  // namespace tt
