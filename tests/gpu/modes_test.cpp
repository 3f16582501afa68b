// CUDA against the CPU back end, which the unit tests hold against outside references.
#include <limits>

#include "core/error.hpp"
#include "core/format_table.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/examples.hpp"

namespace tt::test {
namespace {

class Modes : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    gl = std::make_unique<GlProcessor>();
    copying = std::make_unique<Processor>(make_cuda_backend());
  }

  /// Both CUDA modes with the tuned kernels, in place where that can be, and then the shared versions.
  void expect_agreement(const std::vector<std::string>& stages, const std::vector<NamedFrame>& inputs,
                        float tolerance = one_level, std::optional<Sample> depth = {}) {
    SCOPED_TRACE(testing::PrintToString(stages) + " on " + name_of(inputs[0].frame.desc) +
                 (inputs[0].frame.desc.transparent() ? " with alpha" : ""));
    const Stack stack = parse_stack(stages);
    const Frame expected = cpu.process(stack, inputs, {depth});
    EXPECT_LE(max_difference(run_through_gl(*gl, stack, inputs, {depth}), expected), tolerance) << "cuda-interop";
    EXPECT_LE(max_difference(run_through_gl(*gl, stack, inputs, {depth, -1, true}), expected), tolerance) << "in place";
    for (const bool tuned : {true, false}) {
      copying->backend().use_tuned_kernels(tuned);
      EXPECT_LE(max_difference(copying->process(stack, inputs, {depth}), expected), tolerance)
          << "cuda-copy, tuned: " << tuned;
    }
  }

  void expect_every_filter_agrees(const ImageDesc& desc) {
    const Frame weights = random_frame(desc.with_sample(Sample::f32).with_channels(1), 2);
    const auto inputs = inputs_of(random_frame(desc), {{"w", weights}});
    for (const std::string& stage : filter_examples) expect_agreement({stage}, inputs);
  }

  Processor cpu{make_cpu_backend()};
  std::unique_ptr<GlProcessor> gl;
  std::unique_ptr<Processor> copying;
};

TEST_F(Modes, AgreeAt1x1) {
  for (const ImageDesc& desc : every_kind(1, 1)) expect_every_filter_agrees(desc);
}

TEST_F(Modes, AgreeAt3x1000) {
  for (const ImageDesc& desc : every_kind(3, 1000)) expect_every_filter_agrees(desc);
}

TEST_F(Modes, AgreeAt451x300) {
  for (const ImageDesc& desc : every_kind(451, 300)) expect_every_filter_agrees(desc);
}

TEST_F(Modes, AgreeAt3840x2160) {
  expect_every_filter_agrees({3840, 2160, {Sample::u8, 4}});
  expect_every_filter_agrees({3840, 2160, {Sample::f16, 4}, Alpha::straight});
}

TEST_F(Modes, AgreeOnEveryBorderAndRadius) {
  for (const Format format : {Format{Sample::u8, 4}, {Sample::u8, 3}, {Sample::u8, 1}, {Sample::f32, 4}}) {
    for (const auto& [width, height] : {std::pair{5, 3}, {17, 33}, {301, 290}}) {
      const auto inputs = inputs_of(random_frame({width, height, format}));
      for (const char* border : {"clamp", "mirror", "wrap", "zero"}) {
        for (const double sigma : {0.0, 0.3, 1.0, 2.6, 2.7, 5.3, 8.0, 10.6, 16.0, 16.1, 250.0}) {
          expect_agreement({fmt::format("gaussian:sigma={},border={}", sigma, border)}, inputs, 0.3F * one_level,
                           Sample::f32);
        }
        for (const char* output : {"magnitude", "x", "y"}) {
          expect_agreement({fmt::format("sobel:output={},border={}", output, border)}, inputs, 1e-5F, Sample::f32);
        }
      }
    }
  }
}

TEST_F(Modes, AgreeOnStepsFusedIntoEachKernel) {
  for (const ImageDesc& desc : every_kind(67, 41)) {
    const auto inputs = inputs_of(random_frame(desc), {{"w", random_frame(desc.with_channels(3), 2)}});
    for (const char* first : {"invert", "sobel", "gaussian:sigma=1", "gaussian:sigma=7", "gaussian:sigma=20"}) {
      expect_agreement({first, "vignette", "multiply:with=w", "swizzle:order=gbr", "multiply:with=source"}, inputs);
    }
  }
}

TEST_F(Modes, ConvertEveryIntegerToTheSameFloat) {
  for (const Sample sample : {Sample::u8, Sample::u16}) {
    const Frame ramp = make_frame({256, 256, {sample, 4}},
                                  [](int x, int y) { return splat(static_cast<float>(256 * y + x) / 65535); });
    expect_agreement({}, inputs_of(ramp), 0, Sample::f32);
  }
}

TEST_F(Modes, KeepNanWithinItsWindow) {
  const Frame frame = make_frame({90, 70, {Sample::f32, 4}}, [](int x, int y) {
    return splat(x == 40 && y == 30 ? std::numeric_limits<float>::quiet_NaN() : 0.5F);
  });
  for (const char* stage : {"gaussian:sigma=1", "gaussian:sigma=3", "sobel"})
    expect_agreement({stage}, inputs_of(frame));
}

}  // namespace
}  // namespace tt::test
