// The check that stands between a JPEG and the GPU's decoder. libjpeg is the judge of what is damaged.
#include <random>

#include "media/codecs/codecs.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/jpegs.hpp"

namespace tt::test {
namespace {

bool passes_check(std::string_view bytes) try { return is_intact_baseline_jpeg(bytes); } catch (const Error&) {
  return false;
}

TEST(JpegScan, PassesEveryOrdinaryForm) {
  for (const Frame& frame :
       {noise_of(1, 1), noise_of(64, 48), noise_of(97, 33), run_on_cpu({"gaussian:sigma=9"}, noise_of(130, 70))}) {
    for (const JpegForm& form : ordinary_jpeg_forms) {
      const std::string bytes = jpeg_file(frame, form);
      EXPECT_TRUE(passes_check(bytes)) << name_of(frame.desc) << ", form " << &form - ordinary_jpeg_forms.data();
      EXPECT_TRUE(passes_check(bytes + bytes)) << "cameras append further pictures";
    }
  }
}

TEST(JpegScan, LeavesOtherFormsToLibjpeg) {
  for (const JpegForm& form :
       {JpegForm{.progressive = true}, {.arithmetic = true}, {.rgb = true}, {.across = 4}, {.down = 2}})
    EXPECT_FALSE(passes_check(jpeg_file(noise_of(64, 48), form)));
  EXPECT_FALSE(passes_check(jpeg_file(noise_of(64, 48, 1), {})))
      << "a batch has one output format, so grey is left too";
}

TEST(JpegScan, FailsAFileThatIsCutAnywhereEvenWithItsEndMarker) {
  for (const JpegForm& form : ordinary_jpeg_forms) {
    const std::string whole = jpeg_file(noise_of(33, 17), form);
    for (std::size_t size = 0; size < whole.size() - 2; ++size) {
      ASSERT_FALSE(passes_check(whole.substr(0, size))) << size;
      ASSERT_FALSE(passes_check(whole.substr(0, size) + "\xFF\xD9")) << size;
    }
  }
}

TEST(JpegScan, PassesNothingThatLibjpegFindsDamaged) {
  std::mt19937 random(1);
  int damaged = 0;
  for (const JpegForm& form : ordinary_jpeg_forms) {
    const std::string whole = jpeg_file(noise_of(65, 33), form);
    for (int attempt = 0; attempt < 500; ++attempt) {
      std::string bytes = whole;
      bytes[random() % bytes.size()] = static_cast<char>(random());
      try {
        decode_image(bytes);
      } catch (const Error& error) {
        ++damaged;
        ASSERT_FALSE(passes_check(bytes)) << error.what();
      }
    }
  }
  EXPECT_GT(damaged, 300);
}

}  // namespace
}  // namespace tt::test
