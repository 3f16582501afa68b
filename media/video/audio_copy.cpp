#include "media/video/audio_copy.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tt::video {

AudioCopy::AudioCopy(Input source, AVFormatContext& output, std::vector<std::string>& losses)
    : source_(std::move(source)), output_(output), targets_(source_.file().nb_streams) {
  for (AVStream* from : streams_of(source_.file())) {
    const AVCodecParameters& codec = *from->codecpar;
    if (codec.codec_type != AVMEDIA_TYPE_AUDIO) continue;
    const auto holds = [&](const AVOutputFormat* format) {
      constexpr std::array only_in_mp4{AV_CODEC_ID_OPUS, AV_CODEC_ID_FLAC, AV_CODEC_ID_TRUEHD};  // MOV lists them too.
      if (format->name == std::string_view("mov") && std::ranges::count(only_in_mp4, codec.codec_id) > 0) return false;
      return avformat_query_codec(format, codec.codec_id, FF_COMPLIANCE_NORMAL) == 1 ||
             av_codec_get_tag(format->codec_tag, codec.codec_id) != 0;
    };
    if (!holds(output.oformat)) {
      losses.push_back(fmt::format("the {} audio was left out, as the format cannot hold it{}",
                                   avcodec_get_name(codec.codec_id),
                                   holds(av_guess_format("matroska", nullptr, nullptr)) ? "; .mkv can" : ""));
      continue;
    }
    AVStream* const to = targets_.at(from->index).stream = avformat_new_stream(&output, nullptr);
    check(avcodec_parameters_copy(to->codecpar, &codec), "cannot copy the audio");
    to->codecpar->codec_tag = 0;
    to->time_base = from->time_base;
    to->disposition = from->disposition;
    av_dict_copy(&to->metadata, from->metadata, 0);
  }
  const AVStream& video = *video_of(source_.file());
  const double lead =
      static_cast<double>(start_of(video)) * av_q2d(video.time_base) - static_cast<double>(start_) / AV_TIME_BASE;
  if (output.nb_streams > 1) video_start_ = std::max(lead, 0.0);
}

int AudioCopy::copy_until(double time) {
  while (output_.nb_streams > 1 && (std::exchange(holding_, false) || source_.read(*packet_) >= 0)) {
    const std::size_t index = packet_->stream_index;
    if (index >= targets_.size() || packet_->pts == AV_NOPTS_VALUE) continue;
    auto& [to, last_stamp] = targets_[index];
    if (to == nullptr || packet_->dts <= last_stamp) continue;
    const AVRational tick = source_.file().streams[index]->time_base;
    const std::int64_t start = av_rescale_q(start_, {1, AV_TIME_BASE}, tick);
    holding_ = static_cast<double>(packet_->dts - start) * av_q2d(tick) >= time;
    if (holding_) break;
    last_stamp = packet_->dts;
    packet_->pts -= start;
    packet_->dts -= start;
    packet_->stream_index = to->index;
    av_packet_rescale_ts(packet_.get(), tick, to->time_base);
    if (const int code = av_interleaved_write_frame(&output_, packet_.get()); code < 0) return code;
  }
  return 0;
}

}  // namespace tt::video
