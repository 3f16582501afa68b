#pragma once

#include <optional>

#include "engine/runtime/gl_processor.hpp"
#include "interop/headless_context.hpp"
#include "interop/mapping.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/gpu.hpp"

namespace tt::test {

/// A test with CUDA, and a GL context that CUDA can map from.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    TT_NEED_CUDA()
    context_ = std::make_unique<HeadlessContext>();
    if (const auto setup_error = probe_interop()) {
      TT_SKIP_GPU_TEST(setup_error->cause);
    }
  }

 private:
  std::unique_ptr<HeadlessContext> context_;
};

/// Runs a stack as the viewer does: with the source in a texture, and the other inputs in pixel buffers.
inline Frame run_through_gl(GlProcessor& processor, const Stack& stack, const std::vector<NamedFrame>& frames,
                            const Outputs& requested = {}) {
  GlTexture source = to_texture(frames[0].frame);
  std::vector<GlInput> inputs{{frames[0].name, &source}};
  std::vector<std::unique_ptr<PixelBuffer>> buffers(frames.size());
  for (std::size_t i = 1; i < frames.size(); ++i) {
    fit(buffers[i], frames[i].frame.desc).write(frames[i].frame);
    inputs.push_back({frames[i].name, buffers[i].get()});
  }
  return to_frame(processor.run(processor.plan(stack, inputs, requested), inputs));
}

}  // namespace tt::test
