// Counts calls of the CUDA runtime and of operator new, which the linker's --wrap sends through this file.
#include <cuda_runtime_api.h>

#include "tests/gpu/fixture.hpp"

namespace {

struct Calls {
  int maps = 0;
  int unmaps = 0;
  int cuda_objects = 0;
  int waits = 0;
  int heap_blocks = 0;
};
thread_local Calls calls;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker chooses these names.
#pragma GCC visibility push(default)  // A sanitizer's library asks for operator new too.
#define TT_COUNT(counter, Result, function, parameters, arguments) \
  extern "C" Result __real_##function parameters;                  \
  extern "C" Result __wrap_##function parameters {                 \
    ++calls.counter;                                               \
    return __real_##function arguments;                            \
  }

TT_COUNT(maps, int, cudaGraphicsMapResources, (int n, void* resources, void* stream), (n, resources, stream))
TT_COUNT(unmaps, int, cudaGraphicsUnmapResources, (int n, void* resources, void* stream), (n, resources, stream))
TT_COUNT(cuda_objects, int, cudaMalloc, (void* out, size_t size), (out, size))
TT_COUNT(cuda_objects, int, cudaMallocArray, (void* out, void* a, size_t w, size_t h, int b), (out, a, w, h, b))
TT_COUNT(cuda_objects, int, cudaEventCreateWithFlags, (void* out, unsigned flags), (out, flags))
TT_COUNT(cuda_objects, int, cudaCreateSurfaceObject, (void* out, void* a), (out, a))
TT_COUNT(cuda_objects, int, cudaCreateTextureObject, (void* out, void* a, void* b, void* c), (out, a, b, c))
TT_COUNT(cuda_objects, int, cudaGraphicsGLRegisterBuffer, (void* out, int a, int b), (out, a, b))
TT_COUNT(cuda_objects, int, cudaGraphicsGLRegisterImage, (void* out, int a, int b, int c), (out, a, b, c))
TT_COUNT(waits, int, cudaStreamSynchronize, (void* stream), (stream))
TT_COUNT(waits, int, cudaEventSynchronize, (void* event), (event))
TT_COUNT(heap_blocks, void*, _Znwm, (size_t size), (size))
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

namespace tt::test {
namespace {

using SteadyFrame = GpuTest;

TEST_F(SteadyFrame, MapsOnceAndAllocatesNothing) {
  const ImageDesc desc{640, 360, {Sample::f16, 3}};
  GlTexture colour = to_texture(random_frame(desc));
  PixelBuffer weights(desc);
  weights.write(random_frame(desc, 2));
  const std::vector<GlInput> inputs{{"source", &colour}, {"w", &weights}};
  const Stack stack = parse_stack({"exposure", "gaussian:sigma=30", "multiply:with=w", "sobel", "vignette"});

  for (const bool in_place : {false, true}) {
    calls = {};
    GlProcessor processor;
    processor.processor().timer();
    const auto run_frames = [&](int count) {
      for (int i = 0; i < count; ++i) processor.run(processor.plan(stack, inputs, {.in_place = in_place}), inputs);
    };
    run_frames(5);
    ASSERT_GT(calls.cuda_objects, 0);
    ASSERT_GT(calls.heap_blocks, 0);

    calls = {};
    run_frames(50);
    const Calls steady = calls;
    EXPECT_EQ(steady.maps, 50);
    EXPECT_EQ(steady.unmaps, 50);
    EXPECT_EQ(steady.cuda_objects, 0);
    EXPECT_EQ(steady.waits, 0);
    EXPECT_EQ(steady.heap_blocks, 0);
  }
}

TEST_F(SteadyFrame, TimesEachStageWithoutWaiting) {
  GlTexture source = to_texture(random_frame({1920, 1080}));
  const std::vector<GlInput> inputs{{"source", &source}};
  GlProcessor processor;
  LaunchTimer& timer = processor.processor().timer();
  processor.run(processor.plan(parse_stack({"gaussian", "invert", "sobel"}), inputs), inputs);

  calls = {};
  std::optional<Timings> polled;
  while (!polled) polled = timer.poll();
  EXPECT_EQ(calls.waits, 0);
  ASSERT_EQ(polled->stages.size(), 3);
  for (const StageTime& time : polled->stages) {
    EXPECT_EQ(time.fused, time.stage == "invert");
    EXPECT_EQ(time.microseconds > 0, !time.fused);
  }
}

}  // namespace
}  // namespace tt::test
