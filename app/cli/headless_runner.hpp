#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/cli/arguments.hpp"
#include "app/viewer/scene.hpp"
#include "engine/gl_processor.hpp"
#include "interop/headless_context.hpp"

namespace tt {

/// Runs the command line's stack with no window, and with a GL context only where the mode or the source needs one.
/// It belongs to the thread that made it.
class HeadlessRunner {
 public:
  /// Chooses the mode, and loads the named inputs.
  explicit HeadlessRunner(const Arguments& arguments);

  /// What the user should be told: a fallback, and notes on the inputs.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

  /// Each of these is for a source that is `still` or, where that is null, the scene.
  ImageDesc result_desc(const SourceSpec& source, const Frame* still) const;
  Frame run(const SourceSpec& source, const Frame* still, int frame_number, std::optional<Sample> depth);

 private:
  void need_gl();
  Frame run_on_gl(std::vector<GlInput> inputs, const Wants& wants);
  Frame run_on_frames(std::vector<NamedFrame> frames, const Wants& wants);

  const Stack& stack_;
  std::vector<NamedFrame> inputs_;
  std::vector<std::string> notices_;
  std::unique_ptr<HeadlessContext> context_;  // Before all that lives in it.
  std::unique_ptr<Processor> processor_;
  std::unique_ptr<GlProcessor> gl_;
  std::vector<std::unique_ptr<PixelBuffer>> buffers_;
  std::unique_ptr<Scene> scene_;
};

/// A picture's notes, each with the file's name, and a word on the parts that were not asked for.
std::vector<std::string> notices_about(const SourceSpec& source, const Picture& picture);

}  // namespace tt
