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

/// All that a picture depends on.
struct RenderRequest {
  Preset preset;
  int edited_stage = -1;
  std::optional<Size> scene;       ///< Set if the scene is the source.
  std::vector<NamedFrame> frames;  ///< The source, unless that is the scene, and the named inputs.
  ContentId source_frame = 0;      ///< Changes with each new frame of a video or a live source.
  std::uint64_t jumps = 0;         ///< Changes too, if that was not to the next frame.
  bool playing = false;
  std::optional<Time> time;  ///< Of a stream's frame. Without one, time is the scene's.

  Measures measures;        ///< Its subject is displayed.
  std::string other;        ///< So is this image, if one is named.
  bool difference = false;  ///< And so is the picture of their difference.
  bool profile = false;

  bool follows_scene_time() const { return scene || (!time && preset.stack.reads_time()); }
  bool shows(std::string_view image) const { return measures.subject == image || other == image; }
  Outputs requested() const;
  bool same_as(const RenderRequest& other) const;
  bool plays_on(const RenderRequest& before) const;
};

/// Keeps the textures of one pane up to date: its source, the stack's result and the other images that it shows.
///
/// In `cuda-interop` mode the stack runs on GL's textures, within the frame. GL waits for that, so slow stacks run on
/// the worker instead, as all do in the other modes, while the last picture stays up.
class Evaluator {
 public:
  Evaluator(Mode mode, std::function<void()> wake, Generation generation = Generation::in_background);

  /// Newer requests replace older ones. One that is the same as the last does nothing.
  void request(const RenderRequest& request);
  void set_scene_time(double seconds);

  /// What its kernels were given last.
  Time time() const { return time_; }

  /// Takes in finished work. It never waits.
  void poll();

  /// Starts what is due: on the worker, or as a part of `work`, which must run before any other call.
  void start(MappedWork& work);

  /// Neither has a texture before the first request. `result` is the source while the stack has given none for it.
  const Shown& source() const { return source_; }
  const Shown& result() const { return result_.texture != nullptr ? result_ : source_; }

  bool has_result() const { return result_.texture != nullptr; }

  /// No stage or input can have this name.
  static constexpr const char* difference_name = ":gaps";

  /// One that the request shows, by name. It has no texture until it has been made.
  Shown image(const std::string& name) const;

  /// `Frame::exact` of the input that is displayed under this name, which may be that of an empty stack's result.
  std::shared_ptr<const Frame> exact(const std::string& name) const;

  /// Those of the result on screen. During playback, the last request may already be for the next frame.
  const RunInputs& result_inputs() const { return result_inputs_; }
  Mode mode() const { return mode_; }

  /// All that the last request's stack reads, in host memory. It draws the scene afresh.
  std::vector<NamedFrame> host_inputs();

  /// Each is null unless it was requested, and is a new object after each run.
  const std::shared_ptr<const Measurements>& measurements() const { return measurements_; }
  const std::shared_ptr<const Timings>& profile() const { return profile_; }

  /// Whether the figures are not yet those of the last request.
  bool measuring() const { return !settled_ || due_ || running_ || (gl_ && gl_->processor().measurements().waiting()); }

  /// Changes with the textures. No other evaluator gives the same.
  std::uint64_t revision() const { return revision_; }

  /// Counts results and errors.
  std::uint64_t results() const { return results_; }

  /// Whether the result is that of the last request, or of one that differed only in being an earlier frame.
  bool shows_preset() const { return shows_preset_; }

  /// Whether the last request has led to a picture or an error.
  bool settled() const { return settled_; }
  /// Whether the textures are not yet those of the last request.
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
  std::uint64_t made_room_for_ = 0;  ///< A request's number.
  int lacked_memory_ = 0;            ///< How often the last request has, on GL's textures.
  double scene_time_ = 0;
  std::tuple<ContentId, std::uint64_t, double> evaluated_at_;  ///< The source frame, the jumps and the scene's time.
  FrameSerial serial_ = 0;
  bool moved_ = false;  ///< At the last evaluation, its source moved or its stack read the time.
  Time time_;
  bool due_ = false;
  bool settled_ = false;
  bool may_repeat_ = false;
  bool ran_on_gl_ = false;  ///< The last run did.
  std::optional<Running> running_;

  std::unique_ptr<GlProcessor> gl_;  ///< Made by the first stack in `cuda-interop` mode.
  std::unique_ptr<Scene> scene_;
  FrameTexture source_texture_;
  FrameTexture result_texture_;
  std::array<FrameTexture, 3> extra_textures_;
  ContentId source_content_ = moving_content;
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
  double microseconds_per_read_ = 1e-5;  ///< Until it has been measured, that of a modest GPU.

  Worker worker_;
};

}  // namespace tt
