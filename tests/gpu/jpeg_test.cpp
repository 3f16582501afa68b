// nvJPEG's decoder against libjpeg. Only files that pass the scan check ever reach the GPU.
#include <future>

#include "core/embedded.hpp"
#include "media/nvjpeg/decoder.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/files.hpp"
#include "tests/support/jpegs.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;

class GpuJpegs : public testing::Test {
 protected:
  void SetUp() override {
    TT_NEED_CUDA()
    const int capability = probe_cuda().capability;
    if (capability != 80 && capability != 90 && !decoder_.accepts(ImageDesc{64, 64}.with_channels(3)))
      GTEST_SKIP() << "this GPU has no JPEG engine";
  }

  Frame decode(const std::string& bytes) { return decode_picture(bytes, {}, {.gpu_jpegs = &decoder_}).frame; }

  static Frame download(const Frame& frame) { return Processor(make_cuda_backend()).process({}, inputs_of(frame)); }

  void expect_like_libjpeg(const std::string& bytes) {
    const Frame frame = decode(bytes);
    const Frame expected = decode_image(bytes);
    ASSERT_TRUE(frame.on_device);
    ASSERT_EQ(frame.desc, expected.desc);
    EXPECT_LE(max_difference(download(frame), expected), 4 * one_level);
  }

 private:
  GpuJpegDecoder decoder_;
};

TEST_F(GpuJpegs, AreWithinFourLevelsOfLibjpegInEveryForm) {
  const Frame photograph = decode_image(embedded("assets/sample.jpg"));
  for (const Frame& frame : {noise_of(64, 64), photograph, noise_of(451, 301), noise_of(450, 302),
                             run_on_cpu({"threshold"}, noise_of(130, 1001))}) {
    for (const JpegForm& form : ordinary_jpeg_forms) {
      SCOPED_TRACE(fmt::format("{}, form {}", name_of(frame.desc), &form - ordinary_jpeg_forms.data()));
      expect_like_libjpeg(jpeg_file(frame, form));
    }
  }
}

TEST_F(GpuJpegs, AreTurnedUpright) {
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const std::string exif = "\xFF\xE1\0\x22"s + "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
                             orientation + std::string(7, '\0');
    const std::string bytes = jpeg_file(noise_of(99, 70)).insert(2, exif);
    EXPECT_EQ(decode(bytes).desc.width, orientation < 5 ? 99 : 70);
    expect_like_libjpeg(bytes);
  }
}

TEST_F(GpuJpegs, AFileIsTheSameAloneAsInABatchOfOtherSizesAndForms) {
  constexpr int count = 24;
  std::array<std::string, count> files;
  for (int i = 0; i < count; ++i)
    files.at(i) =
        jpeg_file(noise_of(64 + 37 * i, 900 - 29 * i), ordinary_jpeg_forms.at(i % ordinary_jpeg_forms.size()));
  std::array<std::future<Frame>, count> together;
  for (int i = 0; i < count; ++i)
    together.at(i) = std::async(std::launch::async, [&, i] { return decode(files.at(i)); });
  for (const std::future<Frame>& frame : together) frame.wait();
  for (int i = 0; i < count; ++i) {
    const Frame frame = together.at(i).get();
    ASSERT_TRUE(frame.on_device);
    EXPECT_EQ(max_difference(download(frame), download(decode(files.at(i)))), 0) << i;
  }
}

TEST_F(GpuJpegs, AFrameThatIsStillHeldIsNotOverwritten) {
  const std::string bytes = jpeg_file(noise_of(99, 70));
  const Frame first = decode(bytes);
  decode(jpeg_file(run_on_cpu({"invert"}, noise_of(99, 70))));
  EXPECT_LE(max_difference(download(first), decode_image(bytes)), 4 * one_level);
}

TEST_F(GpuJpegs, LibjpegTakesSmallGreyProgressiveAndUnfinishedFiles) {
  const std::string whole = jpeg_file(noise_of(99, 70));
  for (const std::string& bytes :
       {jpeg_file(noise_of(99, 63)), jpeg_file(noise_of(99, 70, 1)), jpeg_file(noise_of(99, 70), {.progressive = true}),
        whole.substr(0, whole.size() - 2)})
    EXPECT_FALSE(decode(bytes).on_device);
}

}  // namespace
}  // namespace tt::test
