// Generated kernels against the precompiled ones and the CPU, on seeded random stacks, layouts, borders and sizes.
#include <fmt/ranges.h>

#include "core/cuda/owners.hpp"
#include "core/pixels/format_table.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/gpu/tensor.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/random_cases.hpp"
#include "tests/support/sandbox.hpp"
#include "texeltap/texeltap.hpp"

namespace tt::test {
namespace {

/// An alpha near 0 would be divided by.
Frame random_source(const ImageDesc& desc, unsigned seed) {
  const Frame random = random_frame(desc, seed);
  return make_frame(desc, [&](int x, int y) {
    const Rgba c = pixel_at(random, x, y);
    return Rgba{c.r, c.g, c.b, desc.transparent() ? 0.3F + 0.7F * c.a : c.a};
  });
}

/// The largest difference, in proportion where a value is above 1.
float scaled_difference(const Frame& a, const Frame& b) {
  const auto scaled = [&](const Frame& frame) {
    return make_frame(frame.desc.with_sample(Sample::f32), [&](int x, int y) {
      return each(pixel_at(frame, x, y), pixel_at(b, x, y),
                  [](float value, float expected) { return value / std::max(std::abs(expected), 1.0F); });
    });
  };
  return a.desc.same_size(b.desc) ? max_difference(scaled(a), scaled(b)) : INFINITY;
}

/// A blur of bytes may use half precision, whose 0.3 of a level each later stage may enlarge.
float tolerance_for(const Words& stages, Number source, Number result) {
  const auto blurs = [](const std::string& stage) {
    return std::ranges::any_of(Words{"gaussian", "box", "unsharp"},
                               [&](const auto& name) { return stage.starts_with(name); });
  };
  const auto blur = std::ranges::find_if(stages, blurs);
  const float of_blur =
      source == Number::u8 && blur != stages.end() ? 0.3F * one_level * std::pow(4.0F, stages.end() - blur - 1.0F) : 0;
  const float of_short_float = result == Number::bf16 ? 1 / 128.0F : 1 / 1024.0F;
  const float of_rounding = result == Number::u8 ? one_level : of_short_float;
  return of_blur + (result == Number::f32 ? 0 : of_rounding) + 4e-4F;
}

/// Memory on the host and on the device, with nothing around it that an out-of-bounds access could hit unnoticed by
/// memcheck.
struct Block {
  explicit Block(const PlacedArray& array)
      : array(array), host(array.bytes, 0x5A), device(cuda::allocate_device(array.bytes)) {}

  Frame entry(long long number) { return array.layout.frame(host.data() + array.offset, number); }
  texeltap::Image image() const { return image_of(array.layout, static_cast<char*>(device.get()) + array.offset); }
  void upload() const { cuda::check(cudaMemcpy(device.get(), host.data(), host.size(), cudaMemcpyDefault), "upload"); }
  void download() { cuda::check(cudaMemcpy(host.data(), device.get(), host.size(), cudaMemcpyDefault), "download"); }

  /// Sets each sample's bytes to what they were at first.
  void erase_samples() {
    for (long long number = 0; number < array.layout.pictures().count(); ++number) {
      const Frame frame = entry(number);
      for (int i = 0; i < frame.desc.pixels() * frame.desc.format.channels; ++i) {
        const int pixel = i / frame.desc.format.channels;
        std::memset(
            frame.planes.at(i % frame.desc.format.channels).at(pixel % frame.desc.width, pixel / frame.desc.width),
            0x5A, size_of(array.layout.number));
      }
    }
  }

  PlacedArray array;
  std::vector<unsigned char> host;
  cuda::DeviceMemory device;
};

class RandomStack : public GpuTest, public testing::WithParamInterface<int> {
 protected:
  std::mt19937 random{static_cast<unsigned>(GetParam())};
  static constexpr int rounds = 8;
};
INSTANTIATE_TEST_SUITE_P(Seed, RandomStack, testing::Range(0, 32));

TEST_P(RandomStack, AgreesOnTextures) {
  GlProcessor generating;
  generating.processor().generate_kernels(Generation::at_once);
  Processor precompiled(make_cuda_backend());
  for (int round = 0; round < rounds; ++round) {
    const Words stages = random_stack(random);
    const int width = random_side(random);
    const std::vector<ImageDesc> kinds = every_kind(width, random_side(random));
    const ImageDesc desc = random() % 3 == 0 ? kinds[0].with_channels(4) : kinds[random() % kinds.size()];
    const Outputs requested = random() % 2 == 0 ? Outputs{.depth = Sample::f32} : Outputs{.in_place = true};
    SCOPED_TRACE(fmt::format("{} on {}, alpha {}", stages, name_of(desc), static_cast<int>(desc.alpha)));
    const auto inputs = inputs_of(random_source(desc, random()), example_inputs(desc));
    const Stack stack = parse_stack(stages);
    const Frame expected = Processor(make_cpu_backend()).process(stack, inputs, requested);
    const float tolerance =
        tolerance_for(stages, as_number(desc.format.sample), as_number(expected.desc.format.sample));
    EXPECT_LE(scaled_difference(run_through_gl(generating, stack, inputs, requested), expected), tolerance)
        << "generated";
    EXPECT_TRUE(generating.processor().program().target.generates);
    EXPECT_LE(scaled_difference(precompiled.process(stack, inputs, requested), expected), tolerance) << "precompiled";
  }
}

TEST_P(RandomStack, AgreesOnACallersArrays) {
  constexpr std::array numbers{Number::u8,  Number::u8,  Number::u16, Number::f16,
                               Number::f32, Number::f32, Number::bf16};
  const std::vector<std::vector<long long>> batches{{}, {}, {3}, {2, 2}};
  texeltap::Processor processor;
  for (int round = 0; round < rounds; ++round) {
    Words stages = random_stack(random);
    std::erase_if(stages, [](const std::string& stage) { return stage.starts_with("lut"); });  // It has no file.
    const Number number = numbers.at(random() % numbers.size());
    const int channels = 1 + static_cast<int>(random() % 4);
    const bool has_alpha = channels % 2 == 0 && random() % 3 == 0;
    const int width = random_side(random);
    const ImageDesc desc{width,
                         random_side(random),
                         {stored_as(number), static_cast<unsigned char>(channels)},
                         has_alpha ? Alpha::straight : Alpha::none,
                         plain_data};
    const std::vector<long long>& batch = batches[random() % batches.size()];
    Block source(random_array(random, number, batch, desc.width, desc.height, channels));
    const long long entries = source.array.layout.pictures().count();
    for (long long entry = 0; entry < entries; ++entry) pack(random_source(desc, random()).view(), source.entry(entry));
    source.upload();

    const std::vector<NamedFrame> others = example_inputs(desc);
    texeltap::Options options{.alpha = static_cast<texeltap::Alpha>(desc.alpha)};
    std::vector<Block> inputs;
    for (const NamedFrame& input : others) {
      if (!input.frame.desc.same_size(desc) || input.frame.desc.format.channels != 1) continue;  // The colour table.
      Block& block = inputs.emplace_back(random_array(random, Number::f32, {}, desc.width, desc.height, 1));
      pack(input.frame.view(), block.entry(0));
      block.upload();
      options.inputs.emplace_back(input.name, block.image());
    }

    const texeltap::Stack stack(stages);
    const texeltap::Shape shape = processor.describe(stack, source.image(), options);
    const Number result_number = random() % 2 == 0 ? Number::f32 : numbers.at(random() % numbers.size());
    Block result(random_array(random, result_number, batch, shape.width, shape.height, shape.channels));
    SCOPED_TRACE(
        fmt::format("{}\nfrom {}, alpha {}\nto {}", stages, source.array.text(), has_alpha, result.array.text()));
    result.upload();
    processor.run(stack, source.image(), result.image(), options);
    result.download();
    for (long long entry = 0; entry < entries; ++entry) {
      Frame picture = source.entry(entry);
      picture.desc.alpha = desc.alpha;
      const Frame expected = run_on_cpu(stages, picture, others, {.depth = stored_as(result_number)});
      Frame found = unpacked(result.entry(entry));
      found.desc.alpha = expected.desc.alpha;
      EXPECT_LE(scaled_difference(found, expected), tolerance_for(stages, number, result_number)) << "entry " << entry;
    }
    result.erase_samples();
    EXPECT_EQ(std::ranges::count(result.host, 0x5A), result.array.bytes) << "it wrote between the samples";
  }
}

class Generated : public GpuTest {
 protected:
  static Frame generated(const Words& stages, const Frame& source) {
    Processor processor(make_cuda_backend());
    processor.generate_kernels(Generation::at_once);
    return processor.process(parse_stack(stages), inputs_of(source), {.depth = Sample::f32});
  }
};

// Half precision would overflow at the one gain, and flush to zero at the other.
TEST_F(Generated, ABlurKeepsItsAccuracyAtAnyExposure) {
  for (const ImageDesc& desc : {ImageDesc{301, 90}, {301, 90, {Sample::f16, 4}}, {301, 90, {}, Alpha::straight}}) {
    const Frame source = random_source(desc, 1);
    for (const int stops : {20, -20}) {
      for (const char* blur : {"gaussian:sigma=2", "box:radius=3", "unsharp"}) {
        const Words stages{fmt::format("exposure:stops={}", stops), blur, fmt::format("exposure:stops={}", -stops)};
        EXPECT_LE(max_difference(generated(stages, source), run_on_cpu({blur}, source, {}, {Sample::f32})),
                  0.6F * one_level)
            << stops << " stops around " << blur << " on " << name_of(desc);
      }
    }
  }
}

// Several strips down and across, and images lower than the chain's reach.
TEST_F(Generated, ChainedStencilsGiveEachImageItsOwnBorder) {
  for (const auto& [width, height] : {std::pair{1000, 700}, {333, 401}, {8, 1}, {1, 2}, {5, 3}}) {
    const Frame source = random_frame({width, height, {Sample::f32, 2}});
    for (const Words& stages : {Words{"gaussian:sigma=1", "vignette", "unsharp:sigma=2"},
                                {"median", "sobel:output=y", "erode:radius=3", "invert"}}) {
      EXPECT_LE(max_difference(generated(stages, source), run_on_cpu(stages, source)), 1e-5)
          << stages[0] << " on " << name_of(source.desc);
    }
  }
}

// These lie on both sides of the choice between `Shrink` and `ResampleTile`.
TEST_F(Generated, ShrinksAsTheCpuDoes) {
  for (const ImageDesc& desc : {ImageDesc{301, 90}, {300, 90, {Sample::f16, 4}}, {300, 90, {Sample::f32, 1}}}) {
    const Frame source = random_frame(desc);
    for (const char* stage : {"resize:scale=0.7,method=bicubic", "resize:scale=0.6,method=lanczos"}) {
      const Words stages{stage, "invert"};
      EXPECT_LE(max_difference(generated(stages, source), run_on_cpu(stages, source, {}, {Sample::f32})), 1e-4)
          << stage << " on " << name_of(desc);
    }
  }
}

TEST_F(Generated, KeepsAWildValueWithinItsWindow) {
  const Frame clean = random_frame({300, 90, {Sample::f32, 4}});
  const Frame dirty =
      make_frame(clean.desc, [&](int x, int y) { return x == 140 && y == 44 ? splat(NAN) : pixel_at(clean, x, y); });
  for (const auto& [stage, reach] :
       {std::pair{"gaussian:sigma=1", 3}, {"box:radius=9", 9}, {"unsharp", 5}, {"resize:width=299", 2}}) {
    const Frame expected = generated({"invert", stage}, clean);
    const Frame result = generated({"invert", stage}, dirty);
    const Frame outside = make_frame(expected.desc, [&](int x, int y) {
      return pixel_at(std::max(std::abs(x - 140), std::abs(y - 44)) > reach ? result : expected, x, y);
    });
    EXPECT_EQ(max_difference(outside, expected), 0) << stage;
  }
}

TEST_F(Generated, ConvertColoursAsTheCpuDoes) {
  const Frame source = random_frame({130, 40, {Sample::f32, 3}});
  for (const std::string to : {"linear", "display-p3", "rec2020", "pq", "hlg", "acescg", "ycbcr", "lab", "hsv"}) {
    for (const Words& stages :
         {Words{"convert-color:to=" + to}, {"convert-color:to=" + to, "convert-color", "tonemap"}}) {
      const Frame expected = run_on_cpu(stages, source);
      EXPECT_LE(max_difference(generated(stages, source), expected), 1e-3) << to;
      EXPECT_LE(
          max_difference(Processor(make_cuda_backend()).process(parse_stack(stages), inputs_of(source)), expected),
          1e-3)
          << to;
    }
  }
}

TEST_F(Generated, PrecompiledKernelsStandInUntilTheBackgroundHasCompiled) {
  const TemporaryFolder cache;
  setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
  Processor processor(make_cuda_backend());
  std::atomic<int> wakes = 0;
  processor.generate_kernels(Generation::in_background, [&] { ++wakes; });
  const Stack stack = parse_stack({"srgb-decode", "box:radius=11", "tonemap"});
  const auto inputs = inputs_of(random_frame({99, 50, {Sample::u16, 3}}));
  const Frame first = processor.process(stack, inputs);
  EXPECT_TRUE(processor.program().provisional);
  EXPECT_EQ(processor.program().launches.size(), 2);

  ASSERT_TRUE(eventually([&] { return wakes > 0; }));
  EXPECT_TRUE(processor.has_new_kernels());
  EXPECT_LE(max_difference(processor.process(stack, inputs), first), 1e-4);
  EXPECT_FALSE(processor.program().provisional);
  EXPECT_EQ(processor.program().launches.size(), 1);
  unsetenv("XDG_CACHE_HOME");
}

}  // namespace
}  // namespace tt::test
