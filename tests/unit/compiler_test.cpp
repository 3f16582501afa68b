// What a GPU would launch, and that it compiles. None of it needs a GPU.
#include <fmt/ranges.h>

#include <set>

#include "engine/compiler/compile.hpp"
#include "engine/runtime/batch_plan.hpp"
#include "tests/gpu/tensor.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"
#include "tests/support/random_cases.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre, testing::StartsWith;

constexpr ImageDesc rgba8{3840, 2160};

Target generating(int capability = 90) { return {capability, hopper_target.multiprocessors, true}; }

Program lowered(const Words& stages, const ImageDesc& desc = rgba8, const Target& target = generating(),
                const Outputs& requested = {}) {
  std::vector<InputDesc> inputs{{"source", desc}};
  for (const NamedFrame& input : example_inputs({1, 1})) {
    const ImageDesc other = input.frame.desc;
    inputs.push_back({input.name, other.width == 1 ? other.with_size(desc.width, desc.height) : other});
  }
  return lower(make_graph(parse_stack(stages), inputs, requested), target);
}

/// The arrays are never read, so any addresses will do.
Program lowered(const Words& stages, const ArrayLayout& in, const ArrayLayout& out, long long in_offset = 0,
                const Target& target = generating()) {
  auto* const far = std::bit_cast<unsigned char*>(1ULL << 40);
  Batches images{{"source", Batch::of(in, far + in_offset)}, {"the result", Batch::of(out, far + (1ULL << 39))}};
  const Stack stack = parse_stack(stages);
  arrange(stack, images, true);
  return lower(direct_graph(stack, images), target);
}

Words kernels_of(const Program& program) {
  Words names;
  for (const Launch& launch : program.launches) names.push_back(kernel_name(launch));
  return names;
}

Words sources_of(const Program& program) {
  Words sources;
  for (const Launch& launch : program.launches) sources.push_back(launch.generated.source);
  return sources;
}

auto strip(int channels, const std::string& stencils) {
  return testing::AllOf(StartsWith(fmt::format("Strip<{}, ", channels)), testing::EndsWith(">: " + stencils));
}

TEST(Compiler, OrdinaryStacksGetTheirFastKernels) {
  const auto of = [](const Words& stages, const ImageDesc& desc = rgba8) { return kernels_of(lowered(stages, desc)); };
  EXPECT_THAT(of({"exposure", "colormap", "lut:file=/example.cube", "blend:with=w"}),
              ElementsAre(StartsWith("PointwiseQuads")));
  EXPECT_THAT(of({"exposure", "gaussian", "contrast"}), ElementsAre("TensorBlur<2, false>"));
  EXPECT_THAT(of({"srgb-decode", "gaussian:sigma=4", "srgb-encode"}), ElementsAre("TensorBlur<3, true>"));
  EXPECT_THAT(of({"levels", "gaussian"}), ElementsAre(strip(4, "BlurStencil<6>")));  // Its range is not known.
  EXPECT_THAT(of({"exposure", "median", "invert"}), ElementsAre("PickBytes<Median, 1, 2>"));
  EXPECT_THAT(of({"vignette", "median"}), ElementsAre(strip(4, "MedianStencil<1>")));
  EXPECT_THAT(of({"gaussian"}, rgba8.with_channels(4, Alpha::straight)), ElementsAre(strip(4, "BlurStencil<6>")));
  EXPECT_THAT(of({"grayscale", "gaussian:sigma=1", "sobel", "threshold"}),
              ElementsAre(strip(1, "BlurStencil<3>, SobelStencil<0>")));
  EXPECT_THAT(of({"white-balance", "bilateral", "unsharp", "contrast"}),
              ElementsAre(StartsWith("BilateralTile<4"), strip(4, "UnsharpStencil<5>")));
  EXPECT_THAT(of({"bloom"}), ElementsAre("ReduceTile", StartsWith("SeparableTile"), "EnlargeQuads"));
  EXPECT_THAT(of({"exposure", "resize"}), ElementsAre("Shrink<1, 4, 4, true>"));
  EXPECT_THAT(of({"resize:method=bicubic"}), ElementsAre("Shrink<2, 8, 8, true>"));
  EXPECT_THAT(of({"resize:method=bicubic"}, rgba8.with_sample(Sample::f32)), ElementsAre("ResampleTile"));
  EXPECT_THAT(of({"resize:method=lanczos"}), ElementsAre("ResampleTile"));
  EXPECT_THAT(of({"resize:method=lanczos"}, rgba8.with_channels(1)), ElementsAre("Shrink<3, 12, 12, true>"));
  EXPECT_THAT(of({"flip"}), ElementsAre(StartsWith("FlipQuads")));
  EXPECT_EQ(
      lowered({"exposure", "gaussian:sigma=1", "unsharp", "contrast"}, rgba8.with_sample(Sample::f32)).scratch_bytes(),
      0);
}

TEST(Compiler, ASingleFilterOnATextureCompilesNothing) {
  for (const char* stage : {"gaussian", "gaussian:sigma=32", "median:radius=7", "bilateral", "canny", "box:radius=100"})
    EXPECT_THAT(sources_of(lowered({stage})), testing::Each("")) << stage;
}

TEST(Compiler, WithoutGenerationEveryLaunchIsPrecompiled) {
  for (const std::string& stage : all_examples()) {
    for (const ImageDesc& desc : every_kind(67, 41)) {
      for (const Launch& launch : lowered({"exposure", stage, "invert"}, desc, hopper_target).launches)
        ASSERT_TRUE(!launch.is_generated() && (launch.function != nullptr || launch.host_call != nullptr)) << stage;
    }
  }
}

TEST(Compiler, NoSliderAndNoSizeIsPartOfAKernel) {
  const auto at = [](double value, int height) {
    return sources_of(
        lowered({fmt::format("levels:gamma={}", value), fmt::format("gaussian:sigma={}", value),
                 fmt::format("contrast:amount={}", value), fmt::format("bilateral:sigma_color={}", value)},
                rgba8.with_size(4 * height, height)));
  };
  EXPECT_EQ(at(1.7, 100), at(2, 555));
  EXPECT_NE(at(2, 100), at(2.1, 100));  // The radius is.
}

TEST(Compiler, AnExpressionIsFusedAndItsNumbersAreArguments) {
  const auto at = [](double gain) {
    return sources_of(
        lowered({"gaussian", fmt::format("expr:value=c * gain + {0},gain={0}", gain), "curves", "noise"}));
  };
  EXPECT_THAT(at(2), ElementsAre(testing::HasSubstr("CompiledFormula<")));
  EXPECT_EQ(at(2), at(3));
}

TEST(Compiler, LargeValuesAreSharedOutOverKernels) {
  for (const Launch& launch : lowered(Words(32, "expr")).launches) EXPECT_LE(launch.generated.values.size(), 17 << 10);
}

TEST(Compiler, AlignmentIsPartOfAKernel) {
  const ArrayLayout layout = dense_layout(Number::u8, Axes::hwc, {64, 64, 4});
  std::set<Words> kinds;
  for (const int offset : {0, 16, 32, 8, 4, 2, 1, 3})
    kinds.insert(sources_of(lowered({"invert"}, layout, layout, offset)));
  EXPECT_EQ(kinds.size(), 5);
  ArrayLayout padded = layout;
  padded.axes[0].stride += 4;
  EXPECT_EQ(sources_of(lowered({"invert"}, padded, layout)), sources_of(lowered({"invert"}, layout, layout, 4)));
}

TEST(Compiler, ABatchTakesNoMoreLaunchesThanOnePicture) {
  const ArrayLayout one = dense_layout(Number::f16, Axes::chw, {3, 224, 224});
  const ArrayLayout batch = dense_layout(Number::f16, Axes::chw, {16, 16, 3, 224, 224});
  for (const char* stage :
       {"gaussian", "hue-saturation", "bilateral", "equalize", "clahe", "median:radius=3", "rotate:size=keep"})
    EXPECT_EQ(lowered({stage}, batch, batch).launches.size(), lowered({stage}, one, one).launches.size()) << stage;
  EXPECT_EQ(lowered({"canny"}, batch, dense_layout(Number::f16, Axes::chw, {16, 16, 1, 224, 224})).launches.size(), 5);
  EXPECT_THAT(kernels_of(lowered({"exposure", "gaussian:sigma=1", "unsharp:sigma=2", "contrast"}, batch, batch)),
              ElementsAre(strip(1, "BlurStencil<3>, UnsharpStencil<6>")));
}

TEST(Compiler, OnlyAClampedBorderIsChained) {
  const ImageDesc floats = rgba8.with_sample(Sample::f32);
  EXPECT_EQ(lowered({"box", "sobel"}, floats).launches.size(), 1);
  EXPECT_EQ(lowered({"box", "sobel:border=mirror"}, floats).launches.size(), 2);
  EXPECT_EQ(lowered({"box", "sobel"}, floats.with_channels(4, Alpha::straight)).launches.size(), 2);
}

TEST(Compiler, AResultOverItsSourceIsSafe) {
  const auto launches = [](const Words& stages) {
    return lowered(stages, rgba8, generating(), {.in_place = true}).launches.size();
  };
  EXPECT_EQ(launches({"exposure", "multiply:with=source"}), 1);
  EXPECT_EQ(launches({"exposure", "sobel"}), 2);
  EXPECT_EQ(launches({"bloom"}), 3);
}

TEST(Compiler, AffineStagesInARowBecomeOneMatrix) {
  const Words stages{"exposure:stops=-20", "color-matrix:matrix=3e5 1e5 0 0.1; 0 9e5 0 0; -2e5 0 7e5 -0.2",
                     "hue-saturation:hue=30", "contrast:amount=2", "invert"};
  const Program program = lowered(stages);
  ASSERT_EQ(program.launches.at(0).pass.steps.size(), 1);
  const AffineMap& map = *program.launches[0].pass.steps[0].filter.as<AffineMap>();
  const Frame source = random_frame({16, 16, {Sample::f32, 4}});
  const Frame mapped = make_frame(source.desc, [&](int x, int y) { return map(pixel_at(source, x, y)); });
  EXPECT_LE(max_difference(mapped, run_on_cpu(stages, source)), 1e-6);
  EXPECT_EQ(lowered({"exposure", "contrast"}).launches.at(0).pass.steps.size(), 2);
}

TEST(Compiler, ScratchIsUsedAgain) {
  const Program program = lowered(Words(9, "bilateral"));
  EXPECT_EQ(program.launches.size(), 9);
  EXPECT_EQ(program.scratch_bytes(), 2 * rgba8.with_sample(Sample::f32).byte_size());
}

TEST(Compiler, NoLaunchWritesMemoryThatALaterOneStillReads) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const Words stages = random_stack(random);
    const std::vector<ImageDesc> kinds = every_kind(200, 100);
    const Program program =
        lowered(stages, kinds[random() % kinds.size()], round % 2 == 0 ? generating() : hopper_target);
    std::vector<int> holder(program.slots.size(), -1);
    const auto slot_of = [&](int image) {
      return program.images[image].place == GraphImage::Place::scratch ? &holder.at(program.images[image].index)
                                                                       : nullptr;
    };
    for (const Launch& launch : program.launches) {
      for (const int image : launch.pass.reads()) {
        ASSERT_NE(program.images[image].place, GraphImage::Place::unused) << fmt::format("{}", stages);
        ASSERT_TRUE(slot_of(image) == nullptr || *slot_of(image) == image) << fmt::format("{}", stages);
        ASSERT_TRUE(launch.pass.pointwise() || slot_of(image) == nullptr ||
                    slot_of(image) != slot_of(launch.pass.output));
      }
      if (int* const slot = slot_of(launch.pass.output)) *slot = launch.pass.output;
    }
  }
}

class CompilerFor : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Sm, CompilerFor, testing::Values(75, 89, 90, 120), testing::PrintToStringParamName());

// Each family of kernels, on textures and on a caller's arrays.
TEST_P(CompilerFor, GeneratedKernelsCompile) {
  const KernelFolder cache;
  const Target target = generating(GetParam());
  std::set<std::string> sources;
  const auto take = [&](const Program& program) {
    for (const std::string& source : sources_of(program)) sources.insert(source);
  };
  for (const Words& stages : {Words{"colormap", "lut:file=/example.cube", "blend:with=w,mask=w", "flip"},
                              {"exposure", "gaussian", "median:radius=2"},
                              {"srgb-decode", "gaussian", "contrast", "hue-saturation"},
                              {"median", "sobel", "vignette", "bloom"},
                              {"remap:map_x=x,map_y=y", "invert", "nlm", "resize:scale=2", "invert"}})
    take(lowered(stages, rgba8, target));
  const ArrayLayout bytes = dense_layout(Number::u8, Axes::hwc, {2, 301, 200, 3});
  const ArrayLayout gray = dense_layout(Number::u8, Axes::chw, {2, 1, 301, 200});
  const ArrayLayout planes = dense_layout(Number::bf16, Axes::chw, {2, 3, 301, 200});
  take(lowered({"box:radius=60", "convolve:kernel=1 2 3", "dilate:radius=40", "clahe"}, bytes, planes, 1, target));
  take(lowered({"gaussian:sigma=6", "median:radius=4", "close", "convolve"}, gray, gray, 0, target));
  take(lowered({"bilateral", "median:radius=3", "rotate:size=keep", "canny"}, planes, gray, 0, target));
  take(lowered({"resize"}, dense_layout(Number::f64, Axes::hwc, {2, 602, 400, 3}), bytes, 0, target));
  take(
      lowered({"expr:value=c * k + x", "curves:red=0 0; 0.4 0.6; 1 1", "noise", "components"}, bytes, gray, 0, target));
  take(lowered({"normalize:low=1", "demosaic"}, gray, bytes, 0, target));
  sources.erase("");
  EXPECT_GT(sources.size(), 25);
  for (const std::string& source : sources) EXPECT_THAT(compile_generated(source, GetParam()), StartsWith("\177ELF"));
}

}  // namespace
}  // namespace tt::test
