// NVDEC and the conversion kernel against software decoding, which the unit tests hold against outside references.
#include "core/cuda/owners.hpp"
#include "media/sources/source.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/videos.hpp"

namespace tt::test {
namespace {

class Nvdec : public GpuTest {
 protected:
  std::unique_ptr<FrameStream> open(const std::string& name, Decoding decoding = Decoding::on_gpu) const {
    return SourceSpec::parse((folder / name).string()).open(decoding);
  }

  /// Each frame goes into a texture, a pixel buffer and pooled memory.
  void expect_like_software(const std::string& name, int count) const {
    GlProcessor gl;
    Processor copying(make_cuda_backend());
    const auto software = open(name, Decoding::software);
    const auto hardware = open(name);
    std::vector<TimedFrame> held;  // More than a decoder has surfaces.
    while (auto timed = hardware->next()) held.push_back(*timed);
    ASSERT_EQ(held.size(), count);
    EXPECT_TRUE(hardware->motion.on_gpu);
    for (const TimedFrame& timed : held) {
      const Frame& frame = timed.frame;
      ASSERT_TRUE(frame.on_device);
      const TimedFrame expected = required(software->next());
      EXPECT_EQ(timed.time, expected.time);
      const Frame pooled = copying.process({}, inputs_of(frame));
      EXPECT_EQ(pooled.desc, expected.frame.desc);
      ASSERT_LE(max_difference(pooled, expected.frame), one_level);
      EXPECT_EQ(max_difference(run_through_gl(gl, {}, inputs_of(frame), {.in_place = true}), pooled), 0);
      const Stack stack = parse_stack({"invert", "multiply:with=w"});
      EXPECT_LE(max_difference(run_through_gl(gl, stack, inputs_of(frame, {{"w", frame}})),
                               copying.process(stack, inputs_of(pooled, {{"w", pooled}}))),
                one_level);
    }
  }

  const std::string colours =
      "-f lavfi -i "
      "nullsrc=s=322x178:d=0.12,format=yuv420p,geq=lum=126+50*sin(X/5+N)*cos(Y/7):cb=100+20*sin(X/3)+Y/"
      "2:cr=150+20*cos(X/4)+30*sin(Y/2) -crf 4 ";
  const TemporaryFolder folder;
};

TEST_F(Nvdec, InterpolatesChromaFromTheMiddleOfItsPixels) {
  const Frame codes = random_frame({22, 10, {Sample::u8, 1}});
  const auto memory = std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(codes.desc.byte_size()));
  ASSERT_EQ(cudaMemcpy(memory->get(), codes.view().data, codes.desc.byte_size(), cudaMemcpyHostToDevice), cudaSuccess);
  ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  auto* const first = static_cast<unsigned char*>(memory->get());
  const Frame frame{.desc = codes.desc.with_channels(3),
                    .planes = {{{first, 1, 22}, {first, 1, 22}, {first + 11, 1, 22}}},
                    .content = new_content_id(),
                    .owner = memory,
                    .on_device = true,
                    .yuv = YuvPlanes{.matrix = bt709, .smooth = true}};
  const Frame expected = make_frame(frame.desc, [&](int x, int y) {
    const auto chroma = [&](int left) {
      return 255 * Reader{codes.view().part(left, 0, 11, 5)}
                       .between(static_cast<float>(x) / 2 - 0.25F, static_cast<float>(y) / 2 - 0.25F)
                       .r;
    };
    return bt709.to_rgb(255 * pixel_at(codes, x, y).r, chroma(0), chroma(11));
  });
  EXPECT_LE(max_difference(Processor(make_cuda_backend()).process({}, inputs_of(frame)), expected), one_level);
}

TEST_F(Nvdec, FollowsMatrixAndRangeInEightAndTenBits) {
  for (const char* tags :
       {"", "-vf setparams=colorspace=bt709:range=tv", "-vf setparams=colorspace=bt709:range=pc -color_range pc",
        "-vf setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=arib-std-b67 "
        "-chroma_sample_location topleft"}) {
    for (const char* codec : {"-c:v libx264 -pix_fmt yuv420p", "-c:v libvpx-vp9 -pix_fmt yuv420p10le"}) {
      SCOPED_TRACE(fmt::format("{} {}", codec, tags));
      ffmpeg(folder, fmt::format("{}{} {} a.mkv", colours, codec, tags));
      expect_like_software("a.mkv", 3);
    }
  }
}

TEST_F(Nvdec, KeepsTheChromaOfFieldsApart) {
  ffmpeg(folder, colours + "-s 320x176 -flags +ildct -top 1 -pix_fmt yuv420p a.mp4");
  expect_like_software("a.mp4", 3);
}

TEST_F(Nvdec, IsTurnedAsInSoftware) {
  ffmpeg(folder, colours + "-pix_fmt yuv420p a.mp4");
  for (const auto& matrix : display_matrices) {
    write_file(folder / "b.mp4", with_display_matrix(read_file(folder / "a.mp4"), matrix));
    EXPECT_EQ(required(open("b.mp4")->next()).frame.desc.width, matrix[0] == 0 ? 178 : 322);
    expect_like_software("b.mp4", 3);
  }
}

TEST_F(Nvdec, ChangesSizeInMidStreamAndSeeks) {
  ffmpeg(folder, counting + ",scale=192:144 -c:v libx264 -g 12 a.ts");
  ffmpeg(folder, counting + ",scale=320:96 -c:v libx264 b.ts");
  write_file(folder / "both.ts", read_file(folder / "a.ts") + read_file(folder / "b.ts"));
  expect_like_software("both.ts", 100);

  Processor copying(make_cuda_backend());
  const auto stream = open("a.ts");
  for (const int number : {37, 3, 49, 0, 12}) {
    stream->seek(number / 25.0, {});
    EXPECT_EQ(number_of(copying.process({}, inputs_of(required(stream->next()).frame))), number);
  }
}

TEST_F(Nvdec, LeavesToSoftwareWhatItCannotDecode) {
  for (const char* how : {"-c:v ffv1 -pix_fmt yuv420p", "-c:v libx264 -pix_fmt yuv444p",
                          "-c:v libx264 -pix_fmt yuv420p -s 16x16", "-c:v libvpx-vp9 -pix_fmt yuv420p -s 321x177"}) {
    ffmpeg(folder, fmt::format("{}{} a.mkv", colours, how));
    const auto stream = open("a.mkv");
    const Frame frame = required(stream->next()).frame;
    ASSERT_FALSE(frame.on_device || stream->motion.on_gpu) << how;
    EXPECT_EQ(max_difference(frame, required(open("a.mkv", Decoding::software)->next()).frame), 0) << how;
    EXPECT_EQ(stream->read_error, "") << how;
  }
}

}  // namespace
}  // namespace tt::test
