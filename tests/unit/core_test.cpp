#include <sys/resource.h>

#include <bit>
#include <csignal>
#include <numeric>

#include "core/pixels/format_table.hpp"
#include "core/pixels/texel.hpp"
#include "interop/gl_image.hpp"
#include "interop/headless_context.hpp"
#include "interop/integer_texture.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;

TEST(Half, ConvertsAsOpenCvDoes) {
  for (unsigned short bits = 0; bits < 0x7C00; ++bits) {
    const float value = to_float(Half{bits});
    ASSERT_EQ(value, static_cast<float>(std::bit_cast<cv::float16_t>(bits)));
    const float tie =
        std::midpoint(value, bits == 0x7BFF ? 65536 : to_float(Half{static_cast<unsigned short>(bits + 1)}));
    for (const float v : {value, -value, tie, std::nextafter(tie, 0.0F), std::nextafter(tie, 1e9F)}) {
      ASSERT_EQ(to_half(v).bits, std::bit_cast<std::uint16_t>(cv::float16_t(v))) << v;
    }
  }
  EXPECT_TRUE(std::isnan(to_float(to_half(NAN))));
  EXPECT_EQ(to_float(to_half(-1e30F)), -INFINITY);
}

TEST(Frame, UnpacksAndPacksBottomUpBgr) {
  std::array<unsigned char, 14> bytes{3, 2, 1, 6, 5, 4, 0, 9, 8, 7, 12, 11, 10, 0};
  Frame bgr{.desc = {2, 2, {Sample::u8, 3}}};
  for (int channel = 0; channel < 3; ++channel) bgr.planes.at(channel) = {&bytes.at(9 - channel), 3, -7};
  const Frame stored = unpacked(bgr);
  EXPECT_THAT(std::vector(stored.view().data, stored.view().data + 16),
              testing::ElementsAre(7, 8, 9, 255, 10, 11, 12, 255, 1, 2, 3, 255, 4, 5, 6, 255));
  EXPECT_EQ(unpacked(stored).view().data, stored.view().data);

  const auto before = std::exchange(bytes, {});
  pack(stored.view(), bgr);
  EXPECT_EQ(bytes, before);
}

TEST(GlImage, KeepsEveryFormatAtOddSizes) {
  const HeadlessContext context;
  for (const auto& [width, height] : {std::pair{1, 1}, {3, 1000}, {451, 30}}) {
    for (const ImageDesc& desc : every_kind(width, height)) {
      const Frame frame = random_frame(desc);
      EXPECT_EQ(max_difference(to_frame(to_texture(frame)), frame), 0) << name_of(desc);
    }
  }
  GlTexture texture({8, 8});
  EXPECT_REFUSED(texture.copy_from(PixelBuffer({8, 8, {Sample::f32, 1}})), Error, "cannot hold a 8x8 gray32f");
  EXPECT_REFUSED(GlTexture({1 << 20, 1}), Error, "on a side");
}

TEST(GlImage, AnIntegerTextureFillsAPaddedBuffer) {
  const HeadlessContext context;
  const Frame frame = random_frame({451, 300, {Sample::u16, 4}});
  const PixelBuffer buffer(frame.desc);
  IntegerTexture(frame).copy_to(buffer);
  EXPECT_EQ(max_difference(buffer.read(), frame), 0);
}

TEST(GlImage, ALostContextIsAnErrorAndNoPicture) {
  const HeadlessContext context;
  EXPECT_EQ(gl_integer(GL_RESET_NOTIFICATION_STRATEGY), GL_LOSE_CONTEXT_ON_RESET);
  const GlTexture texture = to_texture(random_frame({8, 8}));
  glad_glGetGraphicsResetStatusARB = []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; };
  EXPECT_REFUSED(to_frame(texture), ContextLost, "the driver has reset it");
}

TEST(Files, AFailedWriteLeavesTheOldFileWholeAndNothingElse) {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{100, limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    write_file(folder / "a", std::string(100'000, 'x'));
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &limit);
  EXPECT_THAT(message, testing::EndsWith("/a: File too large"));
  EXPECT_EQ(read_file(folder / "a"), "old");
  EXPECT_EQ(folder.names(), Words{"a"});
}

TEST(Files, WritingKeepsLinksAndPermissions) {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  fs::permissions(folder / "a", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_file(folder / "a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, NewFilesNeverOverwrite) {
  const TemporaryFolder folder;
  for (const char* text : {"1", "2", "3"}) write_new_file(folder / "a.png", text);
  EXPECT_EQ(folder.names(), (Words{"a-2.png", "a-3.png", "a.png"}));
  EXPECT_EQ(read_file(folder / "a.png"), "1");
}

}  // namespace
}  // namespace tt::test
