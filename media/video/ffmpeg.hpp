// Owners of FFmpeg's objects, its errors, and what differs between its versions.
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
#include "core/files.hpp"

namespace tt::video {

template <auto Free>
struct Freer {
  void operator()(auto* object) const { Free(&object); }
};
using Input = std::unique_ptr<AVFormatContext, Freer<avformat_close_input>>;
using Codec = std::unique_ptr<AVCodecContext, Freer<avcodec_free_context>>;
using Packet = std::unique_ptr<AVPacket, Freer<av_packet_free>>;
using Picture = std::unique_ptr<AVFrame, Freer<av_frame_free>>;

/// Keeps FFmpeg's messages off the terminal, for `take_logged_error`.
void take_over_log();

/// The first error that a container's reader has logged on this thread since the last call.
std::string take_logged_error();

/// The text for an error code, with the logged error if there is one.
std::string cause_of(int code);

/// Throws "`what`: cause" for an error code, and passes on any other.
int check(int code, std::string_view what);

/// A name that FFmpeg can take only for a file.
inline std::string url_of(const Path& path) { return "file:" + path.string(); }

/// A camera that sends nothing for this long counts as gone.
inline constexpr std::chrono::seconds device_patience{10};

/// Whatever it refers to, as a playlist does, can only be a local file too. `format` is null unless it is a device.
Input open_input(const std::string& url, const AVInputFormat* format, std::string_view name,
                 const std::string& input_format = "");

inline std::span<AVStream*> streams_of(const AVFormatContext& file) { return {file.streams, file.nb_streams}; }

/// The main video stream, which is not a cover picture. Null if there is none.
AVStream* video_of(AVFormatContext& file);

inline std::int64_t start_of(const AVStream& stream) {
  return stream.start_time == AV_NOPTS_VALUE ? 0 : stream.start_time;
}

/// Empty if the stream has none of that type.
std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type);
void add_side_data(AVStream& stream, AVPacketSideDataType type, std::span<const std::uint8_t> data);

/// Null if the stream has none.
inline const std::int32_t* display_matrix(const AVStream& stream) {
  return reinterpret_cast<const std::int32_t*>(side_data(stream, AV_PKT_DATA_DISPLAYMATRIX).data());
}

bool is_interlaced(const AVFrame& picture);
bool is_top_field_first(const AVFrame& picture);
void mark_interlaced(AVFrame& picture, bool top_field_first);

std::int64_t duration_of(const AVFrame& picture);

}  // namespace tt::video
