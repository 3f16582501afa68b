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
  GlImage* image = nullptr;  ///< A texture, or a pixel buffer, which is read where it lies.
  ContentId content = moving_content;
};

/// Runs stacks on GL's own images: one map, all passes, one unmap, and no wait. Their context must be current.
class GlProcessor {
 public:
  GlProcessor();

  /// The first input is the source, and is a texture. The plan is valid until the next call.
  const Program& plan(const Stack& stack, std::span<const GlInput> inputs, const Outputs& requested = {});

  /// Returns the source itself if the plan is in place, or else a texture that is valid until the next run.
  GlTexture& run(const Program& plan, std::span<const GlInput> inputs);

  /// The same in two steps, for a caller that maps: `prepare` makes the outputs, and gives all that has to be mapped.
  const std::vector<GlImage*>& prepare(const Program& plan, std::span<const GlInput> inputs);
  GlTexture& run(const Program& plan, std::span<const GlInput> inputs, const Mapping& mapping);

  /// Unpacks the frame that an image awaits, if any. `run` does so for the inputs that it reads.
  void fill(GlImage& image);

  /// Of the last run, and valid until the next.
  const GlTexture& extra(std::size_t number) const { return *extras_.at(number); }

  Processor& processor() { return processor_; }

 private:
  ImageView filled(GlImage& image, const Mapping& mapping);

  Processor processor_;
  std::unique_ptr<GlTexture> result_;
  std::vector<std::unique_ptr<GlTexture>> extras_;
  // Members so that a steady frame allocates nothing.
  std::vector<InputDesc> descs_;
  Outputs requested_;
  std::vector<GlImage*> images_;
  std::vector<ImageView> views_;
};

}  // namespace tt
