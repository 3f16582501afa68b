#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/self_test.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/gpu/routes.hpp"

namespace tt::test {
namespace {

using Interop = GpuTest;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Frame swapped(Frame frame) {
  std::swap(frame.planes[0], frame.planes.at(frame.desc.format.channels - 1));
  return unpacked(frame);
}

/// Calls `check` with a random frame in each stored format, at sizes whose rows need padding.
void for_each_format(const std::function<void(const Frame&)>& check) {
  for (const FormatRow& row : format_table) {
    for (const auto& [width, height] : {std::pair{1, 1}, {3, 1000}, {451, 300}}) {
      const Frame frame = random_frame({width, height, row.format});
      SCOPED_TRACE(name_of(frame.desc));
      check(frame);
    }
  }
}

template <class Work>
void while_mapped(std::initializer_list<GlImage*> images, Work work) {
  work(Mapping(images, nullptr));
}

TEST_F(Interop, TextureToSurface) {
  for_each_format([](const Frame& frame) {
    GlTexture from = to_texture(frame);
    GlTexture to(frame.desc);
    while_mapped({&from, &to}, [&](const Mapping& mapping) { swap_texture_to_surface(mapping, from, to); });
    EXPECT_EQ(max_difference(to_frame(to), swapped(frame)), 0);
  });
}

TEST_F(Interop, SurfaceInPlace) {
  for_each_format([](const Frame& frame) {
    GlTexture image = to_texture(frame);
    while_mapped({&image, &image}, [&](const Mapping& mapping) { swap_surface_in_place(mapping, image); });
    EXPECT_EQ(max_difference(to_frame(image), swapped(frame)), 0);
  });
}

TEST_F(Interop, TextureOverPixelBuffer) {
  for_each_format([](const Frame& frame) {
    PixelBuffer from(frame.desc);
    PixelBuffer to(frame.desc);
    for (const Frame& content : {frame, random_frame(frame.desc, 7)}) {  // GL rewrites it between maps.
      from.write(content);
      while_mapped({&from, &to}, [&](const Mapping& mapping) { swap_texture_to_pitched(mapping, from, to); });
      EXPECT_EQ(max_difference(to.read(), swapped(content)), 0);
    }
  });
}

TEST_F(Interop, TextureOverPixelBufferIsNoCopy) {
  const Frame frame = random_frame({451, 300, {Sample::u16, 4}});
  PixelBuffer buffer(frame.desc);
  GlTexture result(frame.desc);
  buffer.write(frame);
  while_mapped({&buffer, &result}, [&](const Mapping& mapping) {
    swap_texture_to_surface(mapping, buffer, result);
    swap_pitched_in_place(mapping, buffer);  // The texture object that exists by now must see this.
    swap_texture_to_surface(mapping, buffer, result);
  });
  EXPECT_EQ(max_difference(to_frame(result), frame), 0);
}

TEST_F(Interop, TenBillionFetchesFromRgba16uiAreRight) {
  const cuda::FetchCounts counts = run_self_test(10'000'000'000);
  EXPECT_GE(counts.fetches, 10'000'000'000);
  EXPECT_EQ(counts.wrong_fetches, 0);
  EXPECT_EQ(counts.wrong_reads, 0);
}

TEST_F(Interop, TheSelfTestSeesOneWrongBitInEachMap) {
  const unsigned long long in_one_map = run_self_test(1).fetches;
  const cuda::FetchCounts counts = run_self_test(4 * in_one_map, true);
  EXPECT_EQ(counts.fetches, 4 * in_one_map);
  EXPECT_EQ(counts.wrong_fetches, 4);
  EXPECT_EQ(counts.wrong_reads, 4);
}

TEST_F(Interop, PassesReadPixelBuffersInEveryFormat) {
  GlProcessor processor;
  for_each_format([&](const Frame& frame) {
    const auto inputs = inputs_of(random_frame(frame.desc, 3), {{"buffer", frame}});
    const Frame result = run_through_gl(processor, parse_stack({"exposure:stops=0,from=buffer"}), inputs);
    EXPECT_EQ(max_difference(result, frame), 0);
  });
}

TEST_F(Interop, RefusesAViewOfAnotherFormatByName) {
  GlTexture texture({8, 8, {Sample::f16, 4}});
  PixelBuffer buffer({8, 8, {Sample::u8, 1}});
  const GlTexture unmapped({8, 8});
  using Rgba16 = Texel<unsigned short, 4>;
  while_mapped({&texture, &buffer}, [&](const Mapping& mapping) {
    const auto names = [](const char* held) {
      return ThrowsMessage<Error>(AllOf(HasSubstr("of rgba16 "), HasSubstr(held)));
    };
    EXPECT_THAT([&] { mapping.surface<Rgba16>(texture); }, names("rgba16f"));
    EXPECT_THAT([&] { mapping.texture<Rgba16>(texture); }, names("rgba16f"));
    EXPECT_THAT([&] { mapping.pitched<Rgba16>(buffer); }, names("gray8"));
    EXPECT_THAT([&] { mapping.view(unmapped); }, ThrowsMessage<Error>(HasSubstr("did not map")));
  });
}

}  // namespace
}  // namespace tt::test
