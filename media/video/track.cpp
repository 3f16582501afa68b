#include "media/video/track.hpp"

extern "C" {
#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <array>

#include "core/handle.hpp"

namespace tt::video {
namespace {

using Parameters = std::unique_ptr<AVCodecParameters, Freer<avcodec_parameters_free>>;

bool holds(const AVOutputFormat& format, AVCodecID codec) {
  constexpr std::array only_in_mp4{AV_CODEC_ID_OPUS, AV_CODEC_ID_FLAC, AV_CODEC_ID_TRUEHD};  // MOV lists them too.
  if (format.name == std::string_view("mov") && std::ranges::count(only_in_mp4, codec) > 0) return false;
  if (format.name == std::string_view("matroska") && codec == AV_CODEC_ID_MOV_TEXT) return false;
  return avformat_query_codec(&format, codec, FF_COMPLIANCE_NORMAL) == 1 ||
         av_codec_get_tag(format.codec_tag, codec) != 0;
}

Codec open_decoder(const AVStream& stream) {
  Codec decoder(avcodec_alloc_context3(avcodec_find_decoder(stream.codecpar->codec_id)));
  avcodec_parameters_to_context(decoder.get(), stream.codecpar);
  decoder->pkt_timebase = stream.time_base;
  check(avcodec_open2(decoder.get(), nullptr, nullptr), "it cannot be decoded");
  return decoder;
}

/// `set_up` describes what it will be given.
Codec open_encoder(const char* name, const auto& set_up) {
  const AVCodec* const codec = avcodec_find_encoder_by_name(name);
  if (codec == nullptr) throw Error("FFmpeg was built without the encoder {}", name);
  Codec encoder(avcodec_alloc_context3(codec));
  encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  set_up(*encoder);
  check(avcodec_open2(encoder.get(), nullptr, nullptr), fmt::format("{} refuses it", name));
  return encoder;
}

Parameters parameters_of(const Codec& encoder) {
  Parameters parameters(avcodec_parameters_alloc());
  avcodec_parameters_from_context(parameters.get(), encoder.get());
  return parameters;
}

class Copy final : public Track {
 public:
  Copy(const AVStream& from, AVFormatContext& output) : Track(from, output, *from.codecpar) {}
  int write(AVPacket& packet) override { return put(packet, from_.time_base); }
};

class Subtitles final : public Track {
 public:
  Subtitles(const AVStream& from, AVFormatContext& output, Codec decoder, Codec encoder)
      : Track(from, output, *parameters_of(encoder)), decoder_(std::move(decoder)), encoder_(std::move(encoder)) {}

  int write(AVPacket& packet) override {
    AVSubtitle subtitle{};
    const Handle<AVSubtitle*, avsubtitle_free> owner(&subtitle);
    int decoded = 0;
    if (avcodec_decode_subtitle2(decoder_.get(), &subtitle, &decoded, &packet) < 0 || decoded == 0 ||
        subtitle.num_rects == 0)
      return 0;
    const Packet text(av_packet_alloc());
    if (const int code = av_new_packet(text.get(), 1 << 16); code < 0) return code;
    const int size = avcodec_encode_subtitle(encoder_.get(), text->data, text->size, &subtitle);
    if (size <= 0) return 0;
    av_shrink_packet(text.get(), size);
    text->pts = text->dts = packet.pts;
    text->duration = packet.duration;
    return put(*text, from_.time_base);
  }

 private:
  Codec decoder_;
  Codec encoder_;
};

class Sound final : public Track {
 public:
  Sound(const AVStream& from, AVFormatContext& output, Codec decoder, Codec encoder)
      : Track(from, output, *parameters_of(encoder)), decoder_(std::move(decoder)), encoder_(std::move(encoder)) {}

  int write(AVPacket& packet) override {
    if (next_ == AV_NOPTS_VALUE) next_ = av_rescale_q(packet.pts, from_.time_base, encoder_->time_base);
    decode(&packet);
    return encode(encoder_->frame_size);
  }

  int finish() override {
    decode(nullptr);
    if (swr_is_initialized(resampler_.get()) != 0) resample(nullptr);
    const int code = encode(1);
    return code < 0 ? code : send(nullptr);
  }

 private:
  AvFrame samples_for_encoder() const {
    AvFrame samples(av_frame_alloc());
    av_channel_layout_copy(&samples->ch_layout, &encoder_->ch_layout);
    samples->format = encoder_->sample_fmt;
    samples->sample_rate = encoder_->sample_rate;
    return samples;
  }

  void decode(const AVPacket* packet) {
    avcodec_send_packet(decoder_.get(), packet);
    for (const AvFrame samples(av_frame_alloc()); avcodec_receive_frame(decoder_.get(), samples.get()) >= 0;) {
      if (samples->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&samples->ch_layout, samples->ch_layout.nb_channels);
      if (resample(samples.get()) != AVERROR_INPUT_CHANGED) continue;
      swr_close(resampler_.get());
      resample(samples.get());
    }
  }

  int resample(const AVFrame* from) {
    const AvFrame to = samples_for_encoder();
    const int code = swr_convert_frame(resampler_.get(), to.get(), from);
    if (code >= 0) av_audio_fifo_write(waiting_.get(), reinterpret_cast<void**>(to->extended_data), to->nb_samples);
    return code;
  }

  /// For as long as `least` samples are waiting.
  int encode(int least) {
    int code = 0;
    while (code >= 0 && av_audio_fifo_size(waiting_.get()) >= least) {
      const AvFrame samples = samples_for_encoder();
      samples->nb_samples = std::min(encoder_->frame_size, av_audio_fifo_size(waiting_.get()));
      samples->pts = std::exchange(next_, next_ + samples->nb_samples);
      if (code = av_frame_get_buffer(samples.get(), 0); code < 0) break;
      av_audio_fifo_read(waiting_.get(), reinterpret_cast<void**>(samples->extended_data), samples->nb_samples);
      code = send(samples.get());
    }
    return code;
  }

  int send(const AVFrame* samples) {
    int code = avcodec_send_frame(encoder_.get(), samples);
    for (const Packet packet(av_packet_alloc());
         code >= 0 && avcodec_receive_packet(encoder_.get(), packet.get()) >= 0;)
      code = put(*packet, encoder_->time_base);
    return code;
  }

  Codec decoder_;
  Codec encoder_;
  std::unique_ptr<SwrContext, Freer<swr_free>> resampler_{swr_alloc()};
  Handle<AVAudioFifo*, av_audio_fifo_free> waiting_{
      av_audio_fifo_alloc(encoder_->sample_fmt, encoder_->ch_layout.nb_channels, 1)};
  std::int64_t next_ = AV_NOPTS_VALUE;  ///< The time of the first sample that waits.
};

std::unique_ptr<Track> make_sound(const AVStream& from, AVFormatContext& output, bool webm) {
  Codec encoder = open_encoder(webm ? "libopus" : "aac", [&](AVCodecContext& sound) {
    constexpr std::array layouts{"mono", "stereo", "3.0", "quad", "5.0", "5.1", "6.1", "7.1"};
    av_channel_layout_from_string(&sound.ch_layout,
                                  layouts.at(std::clamp(from.codecpar->ch_layout.nb_channels, 1, 8) - 1));
    sound.sample_fmt = webm ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
    sound.sample_rate = !webm && from.codecpar->sample_rate == 44100 ? 44100 : 48000;
    sound.time_base = {1, sound.sample_rate};
    sound.bit_rate = 96'000LL * sound.ch_layout.nb_channels;
  });
  return std::make_unique<Sound>(from, output, open_decoder(from), std::move(encoder));
}

std::unique_ptr<Track> make_subtitles(const AVStream& from, AVFormatContext& output, std::string_view format) {
  const AVCodecDescriptor* const kind = avcodec_descriptor_get(from.codecpar->codec_id);
  if (kind == nullptr || (kind->props & AV_CODEC_PROP_TEXT_SUB) == 0)
    throw Error("the format cannot hold it; .mkv may");
  Codec decoder = open_decoder(from);
  const char* name = format == "webm" ? "webvtt" : "mov_text";
  if (format == "matroska") name = "ass";
  Codec encoder = open_encoder(name, [&](AVCodecContext& text) {
    text.time_base = {1, 1000};
    text.subtitle_header_size = decoder->subtitle_header_size;
    text.subtitle_header = static_cast<std::uint8_t*>(av_mallocz(text.subtitle_header_size + 1));
    std::copy_n(decoder->subtitle_header, text.subtitle_header_size, text.subtitle_header);
  });
  return std::make_unique<Subtitles>(from, output, std::move(decoder), std::move(encoder));
}

}  // namespace

std::unique_ptr<Track> Track::make(const AVStream& from, AVFormatContext& output) {
  const std::string_view format = output.oformat->name;
  if (holds(*output.oformat, from.codecpar->codec_id)) return std::make_unique<Copy>(from, output);
  return from.codecpar->codec_type == AVMEDIA_TYPE_AUDIO ? make_sound(from, output, format == "webm")
                                                         : make_subtitles(from, output, format);
}

Track::Track(const AVStream& from, AVFormatContext& output, const AVCodecParameters& codec)
    : from_(from), output_(output), to_(*avformat_new_stream(&output, nullptr)) {
  check(avcodec_parameters_copy(to_.codecpar, &codec), "cannot describe a stream");
  to_.codecpar->codec_tag = 0;
  to_.time_base = from.time_base;
  to_.disposition = from.disposition;
}

int Track::put(AVPacket& packet, AVRational tick) {
  packet.stream_index = to_.index;
  av_packet_rescale_ts(&packet, tick, to_.time_base);
  return av_interleaved_write_frame(&output_, &packet);
}

}  // namespace tt::video
