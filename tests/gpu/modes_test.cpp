// CUDA against the CPU back end, which the unit tests hold against outside references.
#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/examples.hpp"

namespace tt::test {
namespace {

std::string largest_convolution() {
  std::string stage = "convolve:kernel=";
  for (int i = 0; i < 31 * 31; ++i) stage += fmt::format("{}{}", (i * 37 % 11 - 4) / 1000.0, i % 31 == 30 ? ';' : ' ');
  return stage;
}

class Modes : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    gl = std::make_unique<GlProcessor>();
    copying = std::make_unique<Processor>(make_cuda_backend());
  }

  /// Both CUDA modes with the tuned kernels, in place where that can be, and then the reference kernels.
  void expect_agreement(const std::vector<std::string>& stages, const std::vector<NamedFrame>& inputs,
                        float tolerance = one_level, std::optional<Sample> depth = {}) {
    SCOPED_TRACE(testing::PrintToString(stages) + " on " + name_of(inputs[0].frame.desc) +
                 (inputs[0].frame.desc.transparent() ? " with alpha" : ""));
    const Stack stack = parse_stack(stages);
    const Frame expected = cpu.process(stack, inputs, {depth});
    EXPECT_LE(max_difference(run_through_gl(*gl, stack, inputs, {depth}), expected), tolerance) << "cuda-interop";
    EXPECT_LE(max_difference(run_through_gl(*gl, stack, inputs, {depth, -1, true}), expected), tolerance) << "in place";
    for (const bool tuned : {true, false}) {
      copying->target.tuned = tuned;
      EXPECT_LE(max_difference(copying->process(stack, inputs, {depth}), expected), tolerance)
          << "cuda-copy, tuned: " << tuned;
    }
  }

  void expect_every_filter_agrees(const ImageDesc& desc) {
    const auto inputs = inputs_of(random_frame(desc), example_inputs(desc));
    for (const std::string& stage : all_examples()) expect_agreement({stage}, inputs);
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

TEST_F(Modes, AgreeAt3840x2160) { expect_every_filter_agrees({3840, 2160, {Sample::u8, 4}}); }

TEST_F(Modes, AgreeOnEveryBorderAndRadius) {
  for (const Format format : {Format{Sample::u8, 4}, {Sample::u8, 3}, {Sample::u8, 1}, {Sample::f32, 4}}) {
    for (const auto& [width, height] : {std::pair{5, 3}, {17, 33}, {301, 290}}) {
      const auto inputs = inputs_of(random_frame({width, height, format}));
      for (const char* border : {"clamp", "mirror", "wrap", "zero"}) {
        for (const double sigma : {0.0, 0.3, 1.0, 2.6, 2.7, 5.3, 6.9, 8.0, 10.6, 10.7, 16.0, 21.0, 45.0, 250.0}) {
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
    for (const char* first :
         {"invert", "sobel", "median", "median:radius=2", "median:radius=5", "dilate", "box:radius=60", "nlm",
          "bilateral", "canny", "convolve", "clahe", "gaussian:sigma=1", "gaussian:sigma=7", "gaussian:sigma=20"}) {
      expect_agreement({first, "vignette", "multiply:with=w", "swizzle:order=gbr", "multiply:with=source"}, inputs);
    }
  }
}

// A pixel's choice between two flows may differ, so the fields are compared on average.
TEST_F(Modes, AgreeOnFlowAndTemporalFilters) {
  const Frame first = run_on_cpu({"gaussian"}, random_frame({451, 300}));
  const Frame second = run_on_cpu({"warp:matrix=1 0.01 3; 0 1 -2; 0 0 1"}, first);
  for (FrameSerial serial = 0; const char* stage : {"flow", "frame-difference", "temporal-average"}) {
    const Stack stack = parse_stack({stage});
    ++serial;
    for (const Frame& frame : {first, second}) {
      ++serial;
      for (Processor* processor : {&cpu, copying.get(), &gl->processor()}) processor->move_to(serial);
      const Frame expected = cpu.process(stack, inputs_of(frame));
      EXPECT_LT(endpoint_error(copying->process(stack, inputs_of(frame)), expected), 0.01) << stage;
      EXPECT_LT(endpoint_error(run_through_gl(*gl, stack, inputs_of(frame), {{}, -1, true}), expected), 0.01) << stage;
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

// This and `ModesInFormat` cut long tests into parts that racecheck can take one at a time.
class ModesAtBorder : public Modes, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(Each, ModesAtBorder, testing::Values("clamp", "mirror", "wrap", "zero"));

/// Each of the tuned kernels' classes of radius, on images smaller than a tile and than the window too.
TEST_P(ModesAtBorder, AgreeOnEveryWindow) {
  std::vector<std::pair<std::string, float>> cases{{largest_convolution(), 1e-4},
                                                   {"convolve:kernel=1 -2 0.5 0 3", 1e-4},
                                                   {"bilateral:radius=15,sigma_color=0.3", 1e-4},
                                                   {"bilateral:radius=0", 1e-4},
                                                   {"nlm:patch=5,search=1,strength=0.3", 1e-4},
                                                   {"nlm:patch=4,search=2,strength=0.3", 1e-4},
                                                   {"nlm:patch=3,search=2,strength=0.3", 1e-4},
                                                   {"nlm:patch=0,search=15,strength=0.3", 1e-4},
                                                   {"canny:low=0.9,high=2.5", 0},
                                                   {"resize:scale=2.3", 1e-4}};
  for (const int radius : {0, 1, 2, 3, 4, 7, 15}) cases.emplace_back(fmt::format("median:radius={}", radius), 0);
  for (const int radius : {0, 1, 2, 3, 4, 32, 33, 128}) {
    for (const char* name : {"dilate", "erode"}) cases.emplace_back(fmt::format("{}:radius={}", name, radius), 0);
  }
  for (const int radius : {0, 1, 4, 32, 33, 48, 49, 128, 256})
    cases.emplace_back(fmt::format("box:radius={}", radius), 0.3F * one_level);

  for (const ImageDesc& desc : {ImageDesc{5, 3},
                                {17, 33, {Sample::u8, 3}},
                                {271, 67},
                                {37, 131, {Sample::u8, 1}},
                                {38, 41, {Sample::u8, 2}},
                                {67, 150, {Sample::f32, 1}},
                                {70, 35, {Sample::u16, 2}},
                                {70, 35, {Sample::f16, 4}, Alpha::straight},
                                {33, 17, {Sample::u8, 4}, Alpha::opaque}}) {
    const Frame random = random_frame(desc);
    const bool is_signed = desc.format.sample == Sample::f16;
    const auto inputs = inputs_of(
        make_frame(desc, [&](int x, int y) { return pixel_at(random, x, y) - Rgba{is_signed ? 0.5F : 0, 0, 0, 0}; }));
    for (const auto& [stage, tolerance] : cases)
      expect_agreement({stage + ",border=" + GetParam()}, inputs, tolerance, Sample::f32);
  }
}

/// Each form of each filter's kernel that has shared memory, on several blocks. It is short enough for racecheck.
TEST_F(Modes, AgreeWhereThreadsShareMemory) {
  std::vector<std::string> stages{"convolve",
                                  "convolve:kernel=1 -2 0.5 0 3",
                                  "convolve:kernel=1; 0; 0; 2; 0; 0; -2",
                                  "bilateral:radius=2,sigma_color=0.3",
                                  "canny:low=0.9,high=2.5",
                                  "equalize",
                                  "clahe:tiles=2",
                                  "resize:scale=1.5",
                                  "resize:scale=0.1,method=lanczos",
                                  "remap:map_x=x,map_y=y",
                                  "box:radius=3",
                                  "box:radius=60",
                                  "dilate:radius=3",
                                  "erode:radius=3",
                                  "box:radius=40"};
  for (const double sigma : {1.0, 3.0, 6.0, 10.0, 12.0, 45.0})
    stages.push_back(fmt::format("gaussian:sigma={}", sigma));
  for (const int radius : {1, 2, 3, 4}) stages.push_back(fmt::format("median:radius={}", radius));
  for (int patch = 0; patch <= 5; ++patch) stages.push_back(fmt::format("nlm:patch={},search=1,strength=0.3", patch));

  const auto expect_same = [&](const std::vector<std::string>& stack, const std::vector<NamedFrame>& inputs) {
    EXPECT_LE(max_difference(copying->process(parse_stack(stack), inputs), cpu.process(parse_stack(stack), inputs)),
              one_level)
        << stack[0] << " on " << name_of(inputs[0].frame.desc);
  };
  for (const Format format : {Format{Sample::u8, 4}, {Sample::u8, 1}, {Sample::u16, 4}, {Sample::f32, 3}}) {
    const ImageDesc desc{271, 67, format};
    const auto inputs = inputs_of(random_frame(desc), example_inputs(desc));
    for (const std::string& stage : stages) {
      expect_same({stage}, inputs);
      if (format.channels > 1) expect_same({stage, "invert"}, inputs);
    }
  }
}

TEST_F(Modes, AgreeOnTheLargestNlmAndOnLongEdges) {
  expect_agreement({"nlm:patch=5,search=15,strength=0.3"}, inputs_of(random_frame({70, 60})));
  const Frame smooth =
      run_on_cpu({"gaussian:sigma=3", "contrast:amount=6"}, random_frame({1500, 1100, {Sample::u8, 1}}));
  expect_agreement({"canny:low=0.01,high=0.9"}, inputs_of(smooth), 0);
}

/// Each stage, with a width at which 4099 rows of it cost enough to start in two bands.
const std::vector<std::pair<std::string, int>> costly_stages{{largest_convolution(), 4096},
                                                             {"bilateral:radius=15,sigma_color=0.3", 4096},
                                                             {"median:radius=15", 2048},
                                                             {"nlm:search=15,strength=0.3", 1024}};

class ModesOfCostlyStage : public Modes, public testing::WithParamInterface<std::size_t> {
 protected:
  const std::string stage = costly_stages.at(GetParam()).first;
  const int width = costly_stages.at(GetParam()).second;
};
INSTANTIATE_TEST_SUITE_P(Each, ModesOfCostlyStage, testing::Range<std::size_t>(0, costly_stages.size()));

// The CPU checks a column that crosses the bands.
TEST_P(ModesOfCostlyStage, AgreeOnWorkThatStartsInBands) {
  const Frame wide = random_frame({width, 4099, {Sample::u8, 1}});
  const Frame narrow = run_on_cpu({"crop:x=0,y=0,width=32,height=4099"}, wide);
  const Stack stack = parse_stack({stage, "crop:x=0,y=0,width=4,height=4099"});
  const Frame expected = cpu.process(stack, inputs_of(narrow));
  for (const bool tuned : {true, false}) {
    copying->target.tuned = tuned;
    EXPECT_LE(max_difference(copying->process(stack, inputs_of(wide)), expected), one_level) << "tuned: " << tuned;
  }
}

// The bands are made small, so that the CPU can check every pixel of many.
TEST_P(ModesOfCostlyStage, AgreeWhenEachRowOfBlocksIsABand) {
  for (unsigned seed = 0; const Format format : {Format{Sample::u8, 1}, {Sample::u8, 4}}) {
    for (const bool tuned : {true, false}) {
      const Frame frame = random_frame({40, 150, format}, ++seed);
      GlTexture source = to_texture(frame);
      const std::array inputs{GlInput{std::string(source_name), &source}};
      gl->processor().target.tuned = tuned;
      gl->processor().target.reads_in_a_band = 1;
      const Program& plan = gl->plan(parse_stack({stage}), inputs);
      ASSERT_GT(plan.launches.size(), 3);
      EXPECT_LE(max_difference(to_frame(gl->run(plan, inputs)), run_on_cpu({stage}, frame)), one_level)
          << name_of(frame.desc) << ", tuned: " << tuned;
    }
  }
}

TEST_F(Modes, AgreeOnResampling) {
  const auto inputs = inputs_of(random_frame({67, 41}), example_inputs({90, 50}));
  for (const std::string border : {"clamp", "mirror", "wrap", "zero"}) {
    for (const char* stage : {"resize:scale=2.3,method=bicubic", "resize:width=9,method=nearest",
                              "remap:map_x=x,map_y=y", "remap:map_x=y,map_y=x", "warp:matrix=0.2 0 1; 0 0.3 2"}) {
      expect_agreement({stage + (",border=" + border)}, inputs, 1e-4, Sample::f32);
    }
  }
}

// Several blocks each way, both widths of block, and shrinking that is too strong for either.
TEST_F(Modes, AgreeOnResizingByAnyFactor) {
  for (const ImageDesc& desc : {ImageDesc{701, 403}, {701, 403, {Sample::f32, 2}, Alpha::straight}}) {
    const Frame random = random_frame(desc);  // Negative lobes would bring a small alpha near 0, and it is divided by.
    const auto inputs = inputs_of(make_frame(desc, [&](int x, int y) { return pixel_at(random, x, y) * 0.5F + 0.5F; }));
    for (const char* size :
         {"scale=0.01", "scale=0.05", "scale=0.2", "scale=0.5", "scale=0.999", "scale=1.5", "width=701,height=100",
          "width=1,height=403", "width=30000,height=7", "width=90,height=2001"}) {
      for (const char* rest : {"bilinear,border=zero", "bicubic,border=wrap", "lanczos"})
        expect_agreement({fmt::format("resize:{},method={}", size, rest), "invert"}, inputs, 1e-4, Sample::f32);
    }
  }
}

class ModesInFormat : public Modes, public testing::WithParamInterface<Format> {};
INSTANTIATE_TEST_SUITE_P(Each, ModesInFormat,
                         testing::Values(Format{Sample::u8, 4}, Format{Sample::u16, 1}, Format{Sample::f32, 3}));

TEST_P(ModesInFormat, AgreeOnAnyNumberOfTiles) {
  for (const auto& [width, height] : {std::pair{640, 256}, {1283, 141}, {5, 3}}) {
    const auto inputs = inputs_of(run_on_cpu({"vignette"}, random_frame({width, height, GetParam()})));
    for (const int tiles : {1, 2, 8, 64}) {
      for (const char* channels : {"luma", "each"})
        expect_agreement({fmt::format("clahe:tiles={},channels={}", tiles, channels)}, inputs, 1e-4, Sample::f32);
    }
  }
}

TEST_F(Modes, AgreeOnWildPositions) {
  constexpr std::array wild{NAN, INFINITY, -INFINITY, 3e38F, -5e9F, -0.5F, 2.0F};
  const Frame map = make_frame({7, 7, {Sample::f32, 1}}, [&](int x, int) { return splat(wild.at(x)); });
  const auto inputs =
      inputs_of(random_frame({9, 5}), {{"x", map}, {"y", unpacked(map.transposed())}, {"w", random_frame(map.desc)}});
  for (const std::string border : {"clamp", "mirror", "wrap", "zero"}) {
    expect_agreement({lone_examples.back() + ",border=" + border}, inputs);
    expect_agreement({"remap:map_x=x,map_y=y,border=" + border}, inputs);
  }
}

TEST_F(Modes, KeepAWildValueWithinItsWindow) {
  const Frame clean = random_frame({300, 90, {Sample::f32, 4}});
  for (const float wild : {NAN, INFINITY, -1e30F}) {
    const Frame dirty =
        make_frame(clean.desc, [&](int x, int y) { return x == 140 && y == 45 ? splat(wild) : pixel_at(clean, x, y); });
    for (const auto& [stage, reach] : {std::pair{"gaussian:sigma=1", 3},
                                       {"gaussian:sigma=9", 54},
                                       {"sobel", 1},
                                       {"box:radius=9", 9},
                                       {"box:radius=40", 40},
                                       {"erode:radius=40", 40},
                                       {"median", 1},
                                       {"median:radius=3", 3},
                                       {"median:radius=5", 5},
                                       {"bilateral", 3},
                                       {"nlm", 7},
                                       {"resize:width=301,method=lanczos", 4},
                                       {"convolve", 1}}) {
      const Frame expected = copying->process(parse_stack({stage}), inputs_of(clean));
      const Frame result = copying->process(parse_stack({stage}), inputs_of(dirty));
      const Frame outside = make_frame(expected.desc, [&](int x, int y) {
        return pixel_at(std::max(std::abs(x - 140), std::abs(y - 45)) > reach ? result : expected, x, y);
      });
      EXPECT_EQ(max_difference(outside, expected), 0) << stage << " with " << wild;
    }
  }
}

}  // namespace
}  // namespace tt::test
