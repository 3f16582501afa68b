// Playing a video as the window does, as fast as it goes, beside FFmpeg decoding it on NVDEC and doing nothing more.
#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "media/sources/prefetcher.hpp"
#include "media/video.hpp"
#include "media/video/ffmpeg.hpp"
#include "tests/support/evaluating.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::bench {
namespace {

constexpr int frame_count = 150;
constexpr int warm_up_frames = 30;
constexpr int rounds = 3;

/// A pan over the built-in photograph, tiled.
void write_video(const Path& path, const ImageDesc& desc) {
  const Frame photograph = SourceSpec::parse("sample:").load().frame;
  const Frame wide = test::make_frame(desc.with_size(desc.width + 3 * frame_count, desc.height), [&](int x, int y) {
    return test::pixel_at(photograph, x % photograph.desc.width, y % photograph.desc.height);
  });
  const auto writer = video_module().open_writer({.target = path, .file = path});
  for (int i = 0; i < frame_count; ++i)
    writer->write({Frame::over(wide.view().part(3 * i, 0, desc.width, desc.height), wide.owner), i / 60.0, 1 / 60.0});
  writer->finish(true);
}

double microseconds_a_frame(const std::function<void()>& next_frame) {
  for (int i = 0; i < warm_up_frames; ++i) next_frame();
  const auto start = std::chrono::steady_clock::now();
  for (int i = warm_up_frames; i < frame_count; ++i) next_frame();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() /
         (frame_count - warm_up_frames);
}

double time_ffmpeg(const Path& path, int threads) {
  const auto check = [](int code) {
    if (code < 0) throw Error("FFmpeg's own decoding failed with {}", code);
  };
  AVFormatContext* file = nullptr;
  check(avformat_open_input(&file, path.c_str(), nullptr, nullptr));
  const video::Input input(file);
  const video::Codec codec(avcodec_alloc_context3(avcodec_find_decoder(file->streams[0]->codecpar->codec_id)));
  check(avcodec_parameters_to_context(codec.get(), file->streams[0]->codecpar));
  check(av_hwdevice_ctx_create(&codec->hw_device_ctx, AV_HWDEVICE_TYPE_CUDA, nullptr, nullptr, 0));
  codec->thread_count = threads;
  check(avcodec_open2(codec.get(), nullptr, nullptr));
  const video::Packet packet(av_packet_alloc());
  const video::AvFrame picture(av_frame_alloc());
  return microseconds_a_frame([&] {
    while (avcodec_receive_frame(codec.get(), picture.get()) < 0) {
      av_packet_unref(packet.get());
      check(avcodec_send_packet(codec.get(), av_read_frame(file, packet.get()) >= 0 ? packet.get() : nullptr));
    }
    if (picture->format != AV_PIX_FMT_CUDA) throw Error("FFmpeg did not use NVDEC");
  });
}

double time_ours(const Case& which, const Path& path) {
  Prefetcher prefetcher({SourceSpec::parse(path.string())}, [] {}, Decoding::on_gpu);
  test::LoneEvaluator evaluator(Mode::cuda_interop);
  RenderRequest request{.preset = {parse_stack(which.stages)}, .playing = true};
  const double us = microseconds_a_frame([&] {
    const std::optional<Prefetcher::FrameSet> step = prefetcher.wait();
    if (!step || !step->frames[0].on_device) throw Error("NVDEC gave no frame. {}", prefetcher.state().read_error);
    request.frames = test::inputs_of(step->frames[0]);
    request.source_frame = step->frames[0].content;
    evaluator.request(request);
    while (!evaluator.settled()) evaluator.update();
    glFinish();
  });
  check_against_cpu(which, test::inputs_of(frame_of(evaluator.source())), frame_of(evaluator.result()));
  return us;
}

}  // namespace

Result run_video_case(const Case& which) {
  const test::TemporaryFolder folder;
  const Path path = folder / (which.desc.colour.hdr() ? "pan.webm" : "pan.mp4");  // NVDEC has no H.264 of 10 bits.
  write_video(path, which.desc);
  std::array<std::vector<double>, 3> times;
  for (int round = 0; round < rounds; ++round) {
    times[0].push_back(time_ours(which, path));
    times[1].push_back(time_ffmpeg(path, 1));
    times[2].push_back(time_ffmpeg(path, 4));
  }
  return {median(times[0]), "FFmpeg on NVDEC", std::min(median(times[1]), median(times[2])),
          LinearImages(sources_of(which)).time_copy(cudaStreamPerThread)};
}

}  // namespace tt::bench
