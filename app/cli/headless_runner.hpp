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

/// What one run reads, beside the inputs that stand still.
struct FrameInput {
  std::optional<Size> scene;       ///< Set if the scene is the source.
  std::vector<NamedFrame> frames;  ///< The source, unless that is the scene, and the inputs that are videos.
  double time = 0;
  double duration = 0;
  bool follows = false;  ///< It is the frame after the last run's.

  /// `still` may be empty.
  static FrameInput of(const SourceSpec& source, const Frame& still);
};

/// Runs the command line's stack with no window, and with a GL context only where the mode or the source needs one.
/// It belongs to the thread that made it.
class HeadlessRunner {
 public:
  /// Chooses the mode, and loads the named inputs: of a video, its first frame. `series` has the lengths of the
  /// sources that run part by part, with which inputs of the same length are indexed.
  explicit HeadlessRunner(const Arguments& arguments, std::set<long long> series = {});

  /// Loads this source's file from each input that is a folder.
  void pair_inputs_with(const SourceSpec& source);

  /// What each input was last loaded from.
  const std::map<std::string, SourceName>& input_names() const { return input_names_; }

  /// What the user should be told: a fallback, and notes on the inputs.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  ImageDesc result_desc(const FrameInput& frame_input) const;

  /// Whether it would only copy its source.
  bool is_idle() const { return std::ranges::all_of(stack_.stages, &Stage::bypassed); }
  Frame run(const FrameInput& frame_input, std::optional<Sample> depth);

  /// Tells temporal stages and users' kernels that this input comes next. `run` does so itself.
  void move_to(const FrameInput& frame_input);

  /// All that the stack reads, in host memory, and what runs it from there.
  std::vector<NamedFrame> frames_of(const FrameInput& frame_input);
  Processor& processor() { return gl_ ? gl_->processor() : *processor_; }

 private:
  void load_input(const std::string& name, const SourceName& file);
  void need_gl();
  Frame run_stack(const FrameInput& frame_input, const Outputs& requested);

  /// Draws the scene, and gives all else that the stack reads.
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
  std::unique_ptr<HeadlessContext> context_;  // Before all that lives in it.
  std::unique_ptr<Processor> processor_;
  std::unique_ptr<GlProcessor> gl_;
  InputBuffers buffers_;
  FrameSerial serial_ = 0;
  int frame_ = 0;
  std::unique_ptr<Scene> scene_;
  SceneInputs scenes_;
};

/// A picture's notes, each with the file's name, and a word on its parts if more than the first `used` were not asked
/// for.
std::vector<std::string> notices_about(const SourceSpec& source, const Picture& picture, long long used = 1);

}  // namespace tt
