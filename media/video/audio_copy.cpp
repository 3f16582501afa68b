#include "media/video/audio_copy.hpp"

namespace tt::video {

AudioCopy::AudioCopy(Input source, AVFormatContext& output, std::vector<std::string>& losses)
    : source_(std::move(source)), output_(output), targets_(source_->nb_streams) {
  for (AVStream* from : streams_of(*source_)) {
    const AVCodecParameters& codec = *from->codecpar;
    if (codec.codec_type != AVMEDIA_TYPE_AUDIO) continue;
    if (avformat_query_codec(output.oformat, codec.codec_id, FF_COMPLIANCE_NORMAL) != 1 &&
        std::string_view(output.oformat->name) != "matroska") {
      losses.push_back(fmt::format("the {} audio was left out, as the format cannot hold it; .mkv can",
                                   avcodec_get_name(codec.codec_id)));
      continue;
    }
    AVStream* const to = targets_.at(from->index) = avformat_new_stream(&output, nullptr);
    check(avcodec_parameters_copy(to->codecpar, &codec), "cannot copy the audio");
    to->codecpar->codec_tag = 0;
    to->time_base = from->time_base;
    to->disposition = from->disposition;
    av_dict_copy(&to->metadata, from->metadata, 0);
  }
}

int AudioCopy::copy_until(double time) {
  const AVStream& video = *video_of(*source_);
  while (output_.nb_streams > 1 &&
         (std::exchange(holding_, false) || av_read_frame(source_.get(), packet_.get()) >= 0)) {
    const std::size_t index = packet_->stream_index;
    const AVStream* const to = index < targets_.size() ? targets_[index] : nullptr;
    if (to == nullptr || packet_->dts == AV_NOPTS_VALUE || packet_->pts == AV_NOPTS_VALUE) {
      av_packet_unref(packet_.get());
      continue;
    }
    const AVRational tick = source_->streams[index]->time_base;
    const std::int64_t start = av_rescale_q(start_of(video), video.time_base, tick);
    holding_ = static_cast<double>(packet_->dts - start) * av_q2d(tick) >= time;
    if (holding_) break;
    packet_->pts -= start;
    packet_->dts -= start;
    packet_->stream_index = to->index;
    av_packet_rescale_ts(packet_.get(), tick, to->time_base);
    if (const int code = av_interleaved_write_frame(&output_, packet_.get()); code < 0) return code;
  }
  return 0;
}

}  // namespace tt::video
