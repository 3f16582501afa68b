#include "media/video/ffmpeg.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <utility>

namespace tt::video {
namespace {

thread_local std::string logged_error;

void on_message(void* sender, int level, const char* format, std::va_list values) {
  const bool from_container = sender != nullptr && *static_cast<const AVClass**>(sender) == avformat_get_class();
  if (level > AV_LOG_ERROR || !from_container || !logged_error.empty()) return;
  std::array<char, 256> line{};
  std::vsnprintf(line.data(), line.size(), format, values);
  logged_error = line.data();
  logged_error.erase(logged_error.find_last_not_of(".\n") + 1);
}

}  // namespace

void take_over_log() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, on_message);
}

std::string take_logged_error() { return std::exchange(logged_error, {}); }

std::string cause_of(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  const std::string detail = take_logged_error();
  return detail.empty() || detail.ends_with(text.data()) ? text.data() : fmt::format("{} ({})", text.data(), detail);
}

int check(int code, std::string_view what) {
  if (code == AVERROR(ENOSPC) || code == AVERROR(EDQUOT)) throw DiskFull("{}: {}", what, cause_of(code));
  if (code < 0) throw Error("{}: {}", what, cause_of(code));
  return code;
}

Input open_input(const std::string& url, const AVInputFormat* format, std::string_view name,
                 const std::string& input_format) {
  take_over_log();
  take_logged_error();
  const std::string what = fmt::format("cannot read {}", name);
  AVFormatContext* opened = avformat_alloc_context();
  opened->protocol_whitelist = av_strdup("file");
  if (format != nullptr) opened->flags |= AVFMT_FLAG_NONBLOCK;  // So that reading a silent camera can be given up.
  AVDictionary* options = nullptr;
  if (!input_format.empty()) av_dict_set(&options, "input_format", input_format.c_str(), 0);
  const int opening = avformat_open_input(&opened, url.c_str(), format, &options);
  av_dict_free(&options);
  check(opening, what);
  Input input(opened);
  take_logged_error();  // A header that could be read has its faults, if any, in metadata such as chapters.
  if (format == nullptr) {
    check(avformat_find_stream_info(opened, nullptr), what);
    return input;
  }
  auto deadline = std::chrono::steady_clock::now() + device_timeout;
  const auto too_late = [](void* time) {
    return std::chrono::steady_clock::now() > *static_cast<decltype(deadline)*>(time) ? 1 : 0;
  };
  opened->interrupt_callback = {too_late, &deadline};
  const int code = avformat_find_stream_info(opened, nullptr);
  opened->interrupt_callback = {};
  if (too_late(&deadline) != 0) throw Error("{}: it sends no frames", what);
  check(code, what);
  return input;
}

AVStream* video_of(AVFormatContext& file) {
  const int index = av_find_best_stream(&file, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  return index < 0 || (file.streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0 ? nullptr
                                                                                            : file.streams[index];
}

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 0)  // FFmpeg 6.1

std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
  const auto* const found =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
  return found != nullptr ? std::span(found->data, found->size) : std::span<std::uint8_t>();
}

void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const std::uint8_t> data) {
  AVCodecParameters& codec = *stream.codecpar;
  std::ranges::copy(
      data, av_packet_side_data_new(&codec.coded_side_data, &codec.nb_coded_side_data, type, data.size(), 0)->data);
}

bool is_interlaced(const AVFrame& picture) { return (picture.flags & AV_FRAME_FLAG_INTERLACED) != 0; }
bool is_top_field_first(const AVFrame& picture) { return (picture.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0; }
void mark_interlaced(AVFrame& picture, bool top_field_first) {
  picture.flags |= AV_FRAME_FLAG_INTERLACED | (top_field_first ? AV_FRAME_FLAG_TOP_FIELD_FIRST : 0);
}

std::int64_t duration_of(const AVFrame& picture) { return picture.duration; }

#else

std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
  std::size_t size = 0;
  const std::uint8_t* const data = av_stream_get_side_data(&stream, type, &size);
  return {data, size};
}

void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const std::uint8_t> data) {
  std::ranges::copy(data, av_stream_new_side_data(&stream, type, data.size()));
}

bool is_interlaced(const AVFrame& picture) { return picture.interlaced_frame != 0; }
bool is_top_field_first(const AVFrame& picture) { return picture.top_field_first != 0; }
void mark_interlaced(AVFrame& picture, bool top_field_first) {
  picture.interlaced_frame = 1;
  picture.top_field_first = top_field_first ? 1 : 0;
}

std::int64_t duration_of(const AVFrame& picture) { return picture.pkt_duration; }

#endif

}  // namespace tt::video
