#include "media/video.hpp"
#include "media/capture/camera.hpp"

#include <linux/videodev2.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <numeric>
#include <random>
#include <thread>

#include "core/handle.hpp"
#include "core/pixels/format_table.hpp"
#include "media/sources/prefetcher.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/videos.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

class Video : public testing::Test {
 protected:
  SourceSpec source(const std::string& name) const { return SourceSpec::parse((folder / name).string()); }

  static std::vector<TimedFrame> all_of(FrameStream& stream) {
    std::vector<TimedFrame> frames;
    while (auto frame = stream.next()) frames.push_back(*frame);
    return frames;
  }

  static int next_number(FrameStream& stream) {
    const auto timed = stream.next();
    return timed ? number_of(timed->frame) : -1;
  }

  const TemporaryFolder folder;
};

TEST_F(Video, FollowsMatrixAndRange) {
  struct Case {
    const char* tags;
    std::array<int, 3> codes;  // Of red 0.8, green 0.4 and blue 0.2.
  };
  for (const auto& [tags, codes] : {Case{"-colorspace smpte170m -color_range tv", {125, 91, 177}},
                                    {"-colorspace smpte170m -color_range pc", {127, 85, 183}},
                                    {"-colorspace bt709 -color_range tv", {119, 96, 176}},
                                    {"-colorspace bt709 -color_range pc", {120, 91, 181}},
                                    {"-colorspace bt2020nc -color_range tv", {124, 93, 175}},
                                    {"", {125, 91, 177}}}) {
    SCOPED_TRACE(tags);
    std::vector<std::uint8_t> planes(64 * 48, codes[0]);
    for (const int code : {codes[1], codes[2]}) planes.insert(planes.end(), 32 * 24, code);
    std::vector<std::uint16_t> deep(planes.size());
    std::ranges::transform(planes, deep.begin(), [](int code) { return 4 * code; });
    for (const bool ten_bits : {false, true}) {
      write_file(folder / "a.yuv", ten_bits ? bytes_of(deep) : bytes_of(planes));
      ffmpeg(folder, fmt::format("-s 64x48 -pix_fmt {1} {0} -i a.yuv -qp 0 {0} a.mkv", tags,
                                 ten_bits ? "yuv420p10le" : "yuv420p"));
      const Frame frame = source("a.mkv").load().frame;
      EXPECT_EQ(frame.desc.format.sample, ten_bits ? Sample::u16 : Sample::u8);
      expect_near(frame, cv::Mat(48, 64, CV_64FC3, {0.8, 0.4, 0.2}), 2.0 / 255);
    }
  }
}

TEST_F(Video, IsTurnedAsFfmpegTurnsItAndSaysItsPixelAspect) {
  ffmpeg(folder, "-f lavfi -i testsrc=s=64x48:d=0.1,setsar=2 -c:v libx264rgb -qp 0 a.mp4");
  EXPECT_EQ(source("a.mp4").open()->motion.pixel_aspect, 2);
  for (const auto& matrix : display_matrices) {
    SCOPED_TRACE(testing::PrintToString(matrix));
    write_file(folder / "b.mp4", with_display_matrix(read_file(folder / "a.mp4"), matrix));
    ffmpeg(folder, "-i b.mp4 -frames 1 b.png");
    const Picture turned = source("b.mp4").load();
    EXPECT_EQ(max_difference(turned.frame, load_image(folder / "b.png")), 0);
    EXPECT_EQ(turned.motion.value_or(Motion{}).pixel_aspect, matrix[0] == 0 ? 0.5 : 2);
  }
}

TEST_F(Video, SeeksToTheExactFrame) {
  for (const std::string how :
       {" -g 12 a.mp4", " -g 12 a.ts", " a.h264", " -g 7 a.webm", " a.avi", " a%02d.png", "+b.mp4", "+b.mkv"}) {
    SCOPED_TRACE(how);
    const bool varies = how[0] == '+';
    ffmpeg(folder, varies ? fmt::format("{}{} -g 12 {}", counting, uneven, how.substr(1)) : counting + how);
    const auto stream = source(split(how, " +").back()).open();
    const std::vector<TimedFrame> frames = all_of(*stream);
    ASSERT_EQ(frames.size(), 50);
    std::vector<int> order(50);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    for (const int n : order) {
      ASSERT_NEAR(frames[n].time, varies ? (n * n + 10 * n) / 1000.0 : n / 25.0, 1e-4);
      stream->seek(frames[n].time + (n % 2 == 0 ? 0 : 0.99 * frames[n].duration), {});
      ASSERT_EQ(next_number(*stream), n);
    }
    stream->seek(99, {});
    EXPECT_EQ(next_number(*stream), 49);
    EXPECT_EQ(stream->read_error, "");
  }
}

TEST_F(Video, ChangesSizeInMidStream) {
  ffmpeg(folder, counting + " -c:v libx264 a.ts");
  ffmpeg(folder, counting + ",scale=96:32 -c:v libx264 b.ts");
  write_file(folder / "both.ts", read_file(folder / "a.ts") + read_file(folder / "b.ts"));
  const auto stream = source("both.ts").open();
  const std::vector<TimedFrame> frames = all_of(*stream);
  EXPECT_EQ(stream->read_error, "");
  ASSERT_EQ(frames.size(), 100);
  EXPECT_EQ(name_of(frames[49].frame.desc), "64x48 rgb8");
  EXPECT_EQ(name_of(frames[99].frame.desc), "96x32 rgb8");
  EXPECT_NEAR(frames[99].time, 99 / 25.0, 1e-4);
}

TEST_F(Video, ACutOrDamagedFilePlaysWhatIsThereAndSaysWhere) {
  for (const std::string name : {"a.mp4", "a.mkv", "a.avi", "a.ts"}) {
    SCOPED_TRACE(name);
    ffmpeg(folder, fmt::format("{},noise=alls=20:allf=t -g 5 -movflags faststart {}", counting, name));
    const std::string whole = read_file(folder / name);
    const std::size_t middle = whole.size() * 2 / 3;
    for (const std::string& bytes : {whole.substr(0, middle), std::string(whole).replace(middle, 1500, 1500, '\xFF')}) {
      write_file(folder / name, bytes);
      const auto stream = source(name).open();
      EXPECT_GT(all_of(*stream).size(), 10);
      EXPECT_THAT(stream->read_error, testing::ContainsRegex(name + " is damaged at about [01]\\.[0-9]+ s: ."));
    }
  }
}

TEST_F(Video, KeepsAlpha) {
  for (const std::string how : {"-c:v libvpx-vp9 a.webm", "-c:v qtrle a.mov"}) {
    ffmpeg(folder, "-f lavfi -i color=red@0.4:s=64x48:d=0.1,format=rgba " + how);
    EXPECT_NEAR(pixel_at(source(split(how, " ").back()).load().frame, 9, 9).a, 0.4, 0.01) << how;
  }
}

TEST_F(Video, DeepGreyKeepsItsWhiteUnderAnyMatrix) {
  ffmpeg(folder, "-f lavfi -i nullsrc=s=64x48:d=0.1,format=gray10le,geq=lum=1023 -colorspace bt709 -c:v ffv1 a.mkv");
  EXPECT_EQ(pixel_at(source("a.mkv").load().frame, 9, 9).r, 1);
}

TEST_F(Video, AFaultInItsChaptersIsNoDamage) {
  write_file(folder / "chapters", ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=1\ntitle=a\n");
  ffmpeg(folder, counting + " -i chapters -map_chapters 1 a.mp4");
  std::string bytes = read_file(folder / "a.mp4");
  bytes.at(bytes.rfind("chap") + 7) = 99;  // The number of the track that holds them.
  write_file(folder / "a.mp4", bytes);
  const auto stream = source("a.mp4").open();
  EXPECT_EQ(all_of(*stream).size(), 50);
  EXPECT_EQ(stream->read_error, "");
}

TEST_F(Video, NamesWhatIsMissing) {
  ffmpeg(folder, counting + " a.mp4");
  std::string bytes = read_file(folder / "a.mp4");
  write_file(folder / "cut.mp4", bytes.substr(0, 900));
  EXPECT_REFUSED(source("cut.mp4").load(), Error, "moov atom not found");
  write_file(folder / "odd.mp4", bytes.replace(bytes.rfind("avc1"), 4, "abcd"));
  EXPECT_REFUSED(source("odd.mp4").load(), Error, "no decoder for its codec, abcd");
  ffmpeg(folder, "-f lavfi -i sine=d=0.2 sound.mp4");
  EXPECT_REFUSED(source("sound.mp4").load(), Error, "holds no video");
  EXPECT_REFUSED(SourceSpec::parse("camera:9999").load(), Error, "/dev/video9999: No such file");
}

TEST_F(Video, IsKnownByContentAndItsNameIsOnlyAName) {
  ffmpeg(folder, counting + " a.mp4");
  std::filesystem::rename(folder / "a.mp4", folder / "concat:100%d é");
  EXPECT_EQ(all_of(*source("concat:100%d é").open()).size(), 50);
}

TEST_F(Video, APlaylistReachesOnlyLocalFiles) {
  const Handle<int, close> listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(listener.get(), 1), 0);
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  const auto playlist = [&](const std::string& entry) {
    write_file(folder / "a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n" + entry + "\n#EXT-X-ENDLIST\n");
    return source("a.m3u8");
  };
  ffmpeg(folder, counting + " a.ts");
  EXPECT_EQ(all_of(*playlist("a.ts").open()).size(), 50);
  EXPECT_REFUSED(playlist(fmt::format("http://127.0.0.1:{}/a.ts", ntohs(address.sin_port))).open(), Error, "a.m3u8");
  EXPECT_EQ(accept(listener.get(), nullptr, nullptr), -1);
}

TEST(Camera, MjpegIsChosenOnlyWhereItIsFaster) {
  const auto chosen = [](unsigned raw_rate, unsigned mjpeg_rate) {
    return preferred_camera_format([=](unsigned long request, void* argument) {
      if (request == VIDIOC_G_FMT) static_cast<v4l2_format*>(argument)->fmt.pix = {1920, 1080};
      if (auto* const format = static_cast<v4l2_fmtdesc*>(argument); request == VIDIOC_ENUM_FMT) {
        format->pixelformat = format->index == 0 ? V4L2_PIX_FMT_YUYV : V4L2_PIX_FMT_MJPEG;
        format->flags = format->index == 0 ? 0 : V4L2_FMT_FLAG_COMPRESSED;
        return format->index < 2;
      }
      if (auto* const query = static_cast<v4l2_frmivalenum*>(argument); request == VIDIOC_ENUM_FRAMEINTERVALS) {
        query->type = V4L2_FRMIVAL_TYPE_DISCRETE;
        query->discrete = {1 + query->index, query->pixel_format == V4L2_PIX_FMT_MJPEG ? mjpeg_rate : raw_rate};
        return query->index < 2 && query->width == 1920;
      }
      return true;
    });
  };
  EXPECT_EQ(chosen(5, 30), "mjpeg");
  EXPECT_EQ(chosen(30, 30), "");
  EXPECT_EQ(chosen(30, 0), "");
}

TEST_F(Video, ADeviceGivesItsNewestFrame) {
  const auto device = video_module().open_device("lavfi", split(counting, " ").back(), "", {});
  EXPECT_TRUE(device->motion.live);
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  const std::vector<TimedFrame> frames = all_of(*device);
  ASSERT_THAT(frames.size(), testing::AllOf(testing::Gt(0), testing::Lt(50)));
  EXPECT_EQ(number_of(frames.back().frame), 49);
  EXPECT_THAT(device->read_error, HasSubstr("stopped sending"));
}

TEST_F(Video, SourcesStayInStepByTime) {
  ffmpeg(folder, counting + " a.mp4");
  ffmpeg(folder, counting + ",settb=1/50,setpts=N -r 50 fast.mkv");
  ffmpeg(folder, counting + ",setpts=PTS*2 -r 12.5 slow.mp4");
  Prefetcher prefetcher({source("a.mp4"), source("fast.mkv"), source("slow.mp4")});
  const auto expect_next = [&](int n) {
    const std::vector<Frame> frames = prefetcher.wait().value_or(Prefetcher::FrameSet{}).frames;
    ASSERT_EQ(frames.size(), 3);
    EXPECT_EQ(number_of(frames[0]), n);
    EXPECT_EQ(number_of(frames[1]), std::min(2 * n, 49));
    EXPECT_EQ(number_of(frames[2]), n / 2);
  };
  for (int n = 0; n < 50; ++n) expect_next(n);
  EXPECT_FALSE(prefetcher.wait());
  prefetcher.seek(0.45);
  for (const int n : {11, 12}) expect_next(n);
}

}  // namespace
}  // namespace tt::test
