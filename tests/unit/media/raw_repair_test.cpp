#include "media/raw_repair.hpp"

#include <random>

#include "media/sources/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

/// The built-in photograph, laid out that way.
std::string dump_of(const RawLayout& layout) {
  static const Frame photograph = SourceSpec::parse("sample:").load().frame;
  const Frame scaled = run_on_cpu({fmt::format("resize:width={},height={}", layout.size.width, layout.size.height)},
                                  photograph, {}, {.depth = layout.sample});
  std::string bytes(layout.offset + layout.frame_stride(), '\0');
  const int sample = size_of(layout.sample);
  for (int channel = 0; const auto& [size, start, x_stride, y_stride] : layout.channels()) {
    const Plane& plane = scaled.planes.at(channel++);
    for (int i = 0; i < size.width * size.height; ++i) {
      const int x = i % size.width;
      const int y = i / size.width;
      std::memcpy(&bytes[layout.offset + start + y * y_stride + x * x_stride],
                  plane.first + y * plane.y_stride + x * plane.x_stride, sample);
    }
  }
  return bytes;
}

TEST(RawRepair, SuggestsTheTruePitchFirst) {
  for (const char* text :
       {"451x300:bgr8:1408", "451x300:bgr8", "640x360:rgba8:2816:100", "333x250:gray8", "500x281:gray16:1024",
        "320x180:rgb32f", "320x180:rgba16f:2688", "400x225:rgb8-planar:448", "1920x1080:rgba32f"}) {
    const RawLayout layout = RawLayout::parse(text);
    const std::vector<long long> pitches = likely_pitches(dump_of(layout));
    ASSERT_FALSE(pitches.empty()) << text;
    EXPECT_EQ(pitches[0], layout.pitch != 0 ? layout.pitch : layout.least_pitch()) << text;
  }
}

TEST(RawRepair, SuggestsNothingWhereThereAreNoRows) {
  const Frame noise = random_frame({500, 500});
  EXPECT_THAT(likely_pitches({reinterpret_cast<const char*>(noise.view().data), 1'000'000}), testing::IsEmpty());
  for (const int size : {0, 1, 150, 300, 100'000})
    EXPECT_THAT(likely_pitches(std::string(size, 'a')), testing::IsEmpty());
}

TEST(RawRepair, WhatFilledThePitchOrTheDumpGoesOnFillingIt) {
  const auto change = [](const char* before, const char* wanted) {
    return fitted(RawLayout::parse(before), RawLayout::parse(wanted), 2048 * 360).text();
  };
  EXPECT_EQ(change("640x360:rgb8", "640x360:rgb8:2048"), "640x360:rgb8:2048");
  EXPECT_EQ(change("640x360:rgb8:2048", "640x360:rgb8:4096"), "640x180:rgb8:4096");
  EXPECT_EQ(change("640x180:rgb8:4096", "640x180:rgb8:2048"), "640x360:rgb8:2048");
  EXPECT_EQ(change("512x360:rgba8:2048", "512x360:gray8:2048"), "2048x360:gray8:2048");
  EXPECT_EQ(change("640x100:rgb8", "640x100:bgr8"), "640x100:bgr8");
  EXPECT_REFUSED(fitted({.size = {1, 1}}, RawLayout::parse("1x1:rgba32f"), 9), Error, "needs 16 bytes");
}

TEST(RawRepair, AnyWishEndsInsideTheDump) {
  std::mt19937 random(7);
  const auto up_to = [&](int bits) { return static_cast<int>(random() % (1U << (random() % bits))); };
  RawLayout before{.size = {10, 10}};
  for (int i = 0; i < 2000; ++i) {
    const long long bytes = 64 + up_to(30);
    const RawLayout wanted{{up_to(20), up_to(20)},
                           static_cast<RawLayout::Order>(random() % 10),
                           static_cast<Sample>(random() % 4),
                           random() % 2 == 0,
                           0,
                           up_to(31),
                           up_to(31)};
    before = fitted(before, wanted, bytes);
    ASSERT_LE(before.offset + before.frame_size(), bytes) << before.text();
    ASSERT_EQ(RawLayout::parse(before.text()), before);
  }
}

TEST(RawRepair, DescribesTexelsToCuda) {
  const auto described = [](const char* text) { return cuda_description(RawLayout::parse(text)); };
  EXPECT_EQ(described("8x8:rg16f"), "cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat)");
  EXPECT_THAT(described("8x8:bgra8"),
              testing::StartsWith("cudaCreateChannelDesc(8, 8, 8, 8, cudaChannelFormatKindUnsigned)  // .x is blue"));
  EXPECT_THAT(described("8x8:rgb32f"),
              testing::HasSubstr("(32, 0, 0, 0, cudaChannelFormatKindFloat)  // CUDA has no texels of three"));
  EXPECT_THAT(described("8x8:p010"), testing::HasSubstr("// Y\ncudaCreateChannelDesc(16, 16, 0, 0,"));
}

}  // namespace
}  // namespace tt::test
