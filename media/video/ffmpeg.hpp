// RAII owners of FFmpeg objects, error handling, and wrappers for differences between FFmpeg versions.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
}

#include <chrono>
#include <memory>
#include <span>
#include <string>

#include "core/error.hpp"
#include "core/platform/files.hpp"

namespace tt::video {

template <auto Free>
struct Freer {
  void operator()(auto* object) const { Free(&object); }
};
using Input = std::unique_ptr<AVFormatContext, Freer<avformat_close_input>>;
using Codec = std::unique_ptr<AVCodecContext, Freer<avcodec_free_context>>;
using Packet = std::unique_ptr<AVPacket, Freer<av_packet_free>>;
using AvFrame = std::unique_ptr<AVFrame, Freer<av_frame_free>>;

/// Redirects FFmpeg's log from the terminal to `take_logged_error`.
void take_over_log();

/// Returns the first error that a demuxer has logged on this thread since the last call.
std::string take_logged_error();

/// The text for an error code, with the logged error if there is one.
std::string cause_of(int code);

/// If `code` is an FFmpeg error, throws "`what`: cause". Otherwise returns `code`.
int check(int code, std::string_view what);

/// Returns a URL that FFmpeg can interpret only as a local file.
inline std::string url_of(const Path& path) { return "file:" + path.string(); }

/// A camera that sends nothing for this long is treated as disconnected.
inline constexpr std::chrono::seconds device_timeout{10};

/// Opens a file or a device. Anything that the input refers to, such as a playlist's entries, is restricted to local
/// files. `format` is null except for a device.
Input open_input(const std::string& url, const AVInputFormat* format, std::string_view name,
                 const std::string& input_format = "");

inline std::span<AVStream*> streams_of(const AVFormatContext& file) { return {file.streams, file.nb_streams}; }

/// Returns the main video stream, ignoring cover art, or null if there is none.
AVStream* video_of(AVFormatContext& file);

inline std::int64_t start_of(const AVStream& stream) {
  return stream.start_time == AV_NOPTS_VALUE ? 0 : stream.start_time;
}

/// Returns the stream's side data of this type. Empty if it has none.
std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type);
void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const std::uint8_t> data);

/// Returns the stream's display matrix, or null if it has none.
inline const std::int32_t* display_matrix(const AVStream& stream) {
  return reinterpret_cast<const std::int32_t*>(side_data(stream, AV_PKT_DATA_DISPLAYMATRIX).data());
}

bool is_interlaced(const AVFrame& picture);
bool is_top_field_first(const AVFrame& picture);
void mark_interlaced(AVFrame& picture, bool top_field_first);

std::int64_t duration_of(const AVFrame& picture);

}  // namespace tt::video
