#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/cli/arguments.hpp"
#include "app/common/watchdog.hpp"
#include "app/session/evaluation/input_buffers.hpp"
#include "app/session/sources/scene.hpp"
#include "engine/runtime/gl_processor.hpp"
#include "interop/headless_context.hpp"

namespace tt {

/// The per-frame inputs of one run, as opposed to the inputs that are still pictures.
struct FrameInput {
  std::optional<Size> scene;       ///< Set if the scene is the source.
  std::vector<NamedFrame> frames;  ///< The source, unless that is the scene, and the inputs that are videos.
  double time = 0;
  double duration = 0;
  bool follows = false;  ///< Whether this frame directly follows the previous run's frame.

  /// Returns the input for the scene or for a still picture. `still` may be empty.
  static FrameInput of(const SourceSpec& source, const Frame& still);
};

/// Runs the command line's stack with no window, and with a GL context only where the mode or the source needs one.
/// Only the thread that created it may use it.
class HeadlessRunner {
 public:
  /// Chooses the mode and loads the named inputs, taking the first frame of a video. `series` holds the lengths of the
  /// sources that are processed item by item. An input of the same length is indexed per item too.
  explicit HeadlessRunner(const Arguments& arguments, std::set<long long> series = {});

  /// For each input that is a folder, loads the file that matches `source`.
  void pair_inputs_with(const SourceSpec& source);

  /// What each input was last loaded from.
  const std::map<std::string, SourceName>& input_names() const { return input_names_; }

  /// Returns and clears the notices for the user: a fallback to another mode, and notes about the inputs.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  ImageDesc result_desc(const FrameInput& frame_input) const;

  /// Whether the stack would only copy its source, because it has no enabled stage.
  bool is_idle() const { return std::ranges::all_of(stack_.stages, &Stage::bypassed); }
  Frame run(const FrameInput& frame_input, std::optional<Sample> depth);

  /// Whether the mode is `cuda-copy`, which `run_into` needs.
  bool copies_to_gpu() const { return processor_ && processor_->target.capability > 0; }

  /// Like `run`, but only queues the work. It fills `result`, in device memory, before `stream` goes on.
  void run_into(const Frame& result, StreamHandle stream, const FrameInput& frame_input);

  /// Advances the frame and time seen by temporal stages and user kernels to this input. `run` calls it itself.
  void move_to(const FrameInput& frame_input);

  /// Returns every input that the stack reads, in host memory. `processor` can run the stack on them.
  std::vector<NamedFrame> frames_of(const FrameInput& frame_input);
  Processor& processor() { return gl_ ? gl_->processor() : *processor_; }

 private:
  void load_input(const std::string& name, const SourceName& file);
  void need_gl();
  Frame run_stack(const FrameInput& frame_input, const Outputs& requested);

  /// Renders the scene, and returns all the other inputs that the stack reads.
  std::vector<NamedFrame> prepare(const FrameInput& frame_input);
  std::vector<NamedFrame> with_inputs(std::vector<NamedFrame> frames) const;
  Frame run_on_gl(std::vector<GlInput> inputs, std::span<const NamedFrame> others, const Outputs& requested);

  const Stack& stack_;
  const std::map<std::string, SourceName> given_inputs_;
  const std::set<long long> series_;
  FolderPairs pairs_;
  std::map<std::string, SourceName> input_names_;
  std::optional<Watchdog> watchdog_;
  std::vector<NamedFrame> inputs_;
  std::vector<std::pair<std::string, Size>> scene_inputs_;
  std::vector<std::string> notices_;
  std::unique_ptr<HeadlessContext> context_;  // Declared before everything that uses the GL context.
  std::unique_ptr<Processor> processor_;
  std::unique_ptr<GlProcessor> gl_;
  InputBuffers buffers_;
  FrameSerial serial_ = 0;
  int frame_ = 0;
  std::unique_ptr<Scene> scene_;
  SceneInputs scenes_;
};

/// Returns a picture's notes, each prefixed with the file name. It adds a note if the file holds more than the `used`
/// pictures that were read and `--index` was not given.
std::vector<std::string> notices_about(const SourceSpec& source, const Picture& picture, long long used = 1);

}  // namespace tt
