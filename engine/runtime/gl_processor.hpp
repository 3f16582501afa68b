#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/runtime/processor.hpp"
#include "interop/gl_image.hpp"

namespace tt {

class Mapping;

struct GlInput {
  std::string name;
  GlImage* image = nullptr;  ///< A texture or a pixel buffer. A pixel buffer is read directly, with no copy.
  ContentId content = dynamic_content;
};

/// Runs stacks on OpenGL images through CUDA interop: it maps once, queues all passes and unmaps once, without waiting.
/// The images' context must be current.
class GlProcessor {
 public:
  GlProcessor();

  /// Plans a run. The first input is the source, and must be a texture. The program is valid until the next call.
  const Program& plan(const Stack& stack, std::span<const GlInput> inputs, const Outputs& requested = {});

  /// Returns the source itself if the plan is in place, or else a texture that is valid until the next run.
  GlTexture& run(const Program& plan, std::span<const GlInput> inputs);

  /// `run` in two steps, for a caller that does its own mapping. `prepare` allocates the outputs, and returns all the
  /// images that must be mapped.
  const std::vector<GlImage*>& prepare(const Program& plan, std::span<const GlInput> inputs);
  GlTexture& run(const Program& plan, std::span<const GlInput> inputs, const Mapping& mapping);

  /// Unpacks the image's pending `awaited` frame into it, if there is one. `run` does this for the inputs that it
  /// reads.
  void fill(GlImage& image);

  /// Returns an extra output of the last run. It is valid until the next run.
  const GlTexture& extra(std::size_t number) const { return *extras_.at(number); }

  Processor& processor() { return processor_; }

 private:
  ImageView filled(GlImage& image, const Mapping& mapping);

  Processor processor_;
  std::unique_ptr<GlTexture> result_;
  std::vector<std::unique_ptr<GlTexture>> extras_;
  // These are members so that a steady-state frame allocates nothing.
  std::vector<InputDesc> descs_;
  Outputs requested_;
  std::vector<GlImage*> images_;
  std::vector<ImageView> views_;
};

}  // namespace tt
