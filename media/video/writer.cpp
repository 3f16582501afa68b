extern "C" {
#include <libavutil/opt.h>
}

#include <cmath>
#include <limits>
#include <map>

#include "core/pixels/colour_space.hpp"
#include "core/pixels/format_table.hpp"
#include "media/video/decoder.hpp"
#include "media/video/encoder_choice.hpp"
#include "media/video/hdr_metadata.hpp"
#include "media/video/module.hpp"
#include "media/video/passthrough.hpp"
#include "media/video/yuv.hpp"

namespace tt::video {
namespace {

/// A plain MP4 has its index at the end, and is of no use without it.
constexpr const char* fragments_of_a_second = "movflags=+empty_moov+default_base_moof:frag_duration=1000000";

void close_output(AVFormatContext* output) {
  avio_closep(&output->pb);
  avformat_free_context(output);
}

class Writer final : public VideoWriter {
 public:
  explicit Writer(VideoSettings settings) : settings_(std::move(settings)) {
    take_over_log();
    const std::string name =
        settings_.target.filename().replace_extension(lowercase_extension(settings_.target)).string();
    check(avformat_alloc_output_context2(output_.out(), nullptr, nullptr, name.c_str()), what_);
    stream_ = avformat_new_stream(output_.get(), nullptr);
    if (!settings_.source.empty()) read_source();
    check(avio_open(&output_.get()->pb, url_of(settings_.file).c_str(), AVIO_FLAG_WRITE), what_);
  }

  void write(const TimedFrame& timed) override {
    const ImageDesc& desc = timed.frame.desc;
    if (!codec_) start(desc);
    if (size_of(desc) != Size{codec_->width, codec_->height} && !std::exchange(resized_, true))
      warnings_.push_back(
          fmt::format("frames of other sizes were scaled to the first one's, {}x{}", codec_->width, codec_->height));

    const AvFrame yuv = describe_picture(codec_->width, codec_->height, codec_->pix_fmt);
    yuv->colorspace = codec_->colorspace;
    yuv->color_range = codec_->color_range;
    if (top_field_first_) mark_interlaced(*yuv, *top_field_first_);
    check(av_frame_get_buffer(yuv.get(), 0), what_);
    rgb_to_yuv(at_own_size(timed.frame).view(), *yuv);

    const auto ticks = [&](double seconds) {
      return static_cast<std::int64_t>(std::llround(seconds / av_q2d(codec_->time_base)));
    };
    const double time = timed.time + (others_ ? others_->video_start() : 0);
    yuv->pts = last_stamp_ = std::max(ticks(time), last_stamp_ + 1);
    durations_[yuv->pts] = std::max<std::int64_t>(ticks(timed.duration), 1);
    encode(yuv.get());
    if (others_) check(others_->copy_until(time + timed.duration), what_);
  }

  std::vector<std::string> finish(bool whole) override {
    if (!codec_) throw Error("{}: there are no frames", what_);
    encode(nullptr);
    if (others_ && whole) check(others_->copy_until(std::numeric_limits<double>::infinity()), what_);
    if (others_) check(others_->finish(), what_);
    check(av_write_trailer(output_.get()), what_);
    check(avio_closep(&output_.get()->pb), what_);
    return warnings_;
  }

 private:
  void read_source() {
    Input source = open_input(url_of(settings_.source), nullptr, settings_.source.string());
    const AVStream* const video = video_of(*source);
    if (video == nullptr) return;
    time_base_ = video->time_base;
    const Decoded first =
        Decoder(open_input(url_of(settings_.source), nullptr, settings_.source.string()), settings_.source.string())
            .decode();
    hdr_ = HdrMetadata::of(*video, first.picture.get());
    source_transfer_ = video->codecpar->color_trc;
    if (first.picture && is_interlaced(*first.picture)) {
      top_field_first_ = is_top_field_first(*first.picture);
      field_rows_ = first.picture->height;
    }
    others_.emplace(std::move(source), *output_.get(), settings_.saving.metadata_policy, warnings_);
  }

  Frame at_own_size(const Frame& frame) {
    const ImageDesc& desc = frame.desc;
    if (size_of(desc) == Size{codec_->width, codec_->height}) return frame;
    // swscale reads past the end of a row, which FFmpeg's own buffers allow for.
    const AVPixelFormat format = desc.format.sample == Sample::u8 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGBA64LE;
    const AvFrame from = describe_picture(desc.width, desc.height, format);
    check(av_frame_get_buffer(from.get(), 0), what_);
    unpack(frame, {.desc = desc, .data = from->data[0], .pitch = from->linesize[0]});
    const std::shared_ptr<AVFrame> to = describe_picture(codec_->width, codec_->height, format);
    converter_.convert(*from, *to);
    return Frame::over({desc.with_size(to->width, to->height), to->data[0], to->linesize[0]}, to);
  }

  void tag_colour(Colour colour) {
    Cicp codes = cicp_of(colour).value_or(Cicp{AVCOL_PRI_BT709, AVCOL_TRC_BT709});
    if (colour.transfer == Transfer::srgb) {  // All of SDR's curves count as that one.
      const bool source_says =
          source_transfer_ != AVCOL_TRC_UNSPECIFIED && colour_of(Cicp{.transfer = source_transfer_}) == Colour{};
      codes.transfer = source_says ? source_transfer_ : AVCOL_TRC_BT709;
    }
    codec_->color_primaries = static_cast<AVColorPrimaries>(codes.primaries);
    codec_->color_trc = static_cast<AVColorTransferCharacteristic>(codes.transfer);
    codec_->colorspace = colour.primaries == Primaries::bt2020 ? AVCOL_SPC_BT2020_NCL : AVCOL_SPC_BT709;
    if (codes.transfer != source_transfer_ || !colour.hdr()) hdr_ = {};
    if (colour.peak_nits > 0 && hdr_.peak_nits() == 0) hdr_.light = {colour.peak_nits, 0};
    // With other encoders, the container alone holds it.
    if (const std::string hdr = hdr_.x264_parameters(); !hdr.empty() && is_x264(*codec_))
      av_opt_set(codec_->priv_data, "x264-params", hdr.c_str(), 0);
  }

  /// Fields are lost with any other number of rows, and only x264 has them.
  void keep_fields(int rows) {
    if (rows != field_rows_ || rows % 4 != 0 || !is_x264(*codec_)) {
      if (std::exchange(top_field_first_, std::nullopt))
        warnings_.emplace_back("its source is interlaced, and it is progressive");
      return;
    }
    codec_->flags |= AV_CODEC_FLAG_INTERLACED_DCT;
    codec_->field_order = top_field_first_ == true ? AV_FIELD_TT : AV_FIELD_BB;
  }

  void start(const ImageDesc& desc) {
    codec_ = choose_encoder(*output_.get()->oformat, desc, what_);
    codec_->time_base = time_base_;
    codec_->framerate = stream_->avg_frame_rate = av_d2q(settings_.rate, 100'000);
    codec_->sample_aspect_ratio = stream_->sample_aspect_ratio = av_d2q(settings_.pixel_aspect, 4096);
    codec_->color_range = AVCOL_RANGE_MPEG;
    codec_->chroma_sample_location = AVCHROMA_LOC_LEFT;
    codec_->thread_count = 0;
    if ((output_.get()->oformat->flags & AVFMT_GLOBALHEADER) != 0) codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    tag_colour(desc.colour);
    keep_fields(desc.height);
    check(avcodec_open2(codec_.get(), nullptr, nullptr),
          fmt::format("{}: {} refuses {}", what_, codec_->codec->name, name_of(desc)));
    check(avcodec_parameters_from_context(stream_->codecpar, codec_.get()), what_);
    stream_->time_base = codec_->time_base;
    hdr_.add_to(*stream_);
    output_.get()->strict_std_compliance = FF_COMPLIANCE_EXPERIMENTAL;  // As FFmpeg 5 calls FLAC in MP4.
    if (settings_.live && av_opt_find(output_.get()->priv_data, "movflags", nullptr, 0, 0) != nullptr)
      check(av_set_options_string(output_.get()->priv_data, fragments_of_a_second, "=", ":"), what_);
    if (settings_.live) output_.get()->flush_packets = 1;  // A killed process then loses only the last second.
    check(avformat_write_header(output_.get(), nullptr), what_);
  }

  /// Null drains the encoder.
  void encode(const AVFrame* picture) {
    check(avcodec_send_frame(codec_.get(), picture), what_);
    const Packet packet(av_packet_alloc());
    for (int code = 0;
         (code = avcodec_receive_packet(codec_.get(), packet.get())) != AVERROR(EAGAIN) && code != AVERROR_EOF;) {
      check(code, what_);
      if (const auto known = durations_.extract(packet->pts)) packet->duration = known.mapped();
      av_packet_rescale_ts(packet.get(), codec_->time_base, stream_->time_base);
      check(av_interleaved_write_frame(output_.get(), packet.get()), what_);
    }
  }

  VideoSettings settings_;
  std::string what_ = fmt::format("cannot write {}", settings_.target.string());
  Handle<AVFormatContext*, close_output> output_;
  AVStream* stream_ = nullptr;
  AVRational time_base_{1, 90'000};
  Codec codec_;  ///< The first frame chooses it.
  Converter converter_;
  std::optional<Passthrough> others_;
  std::map<std::int64_t, std::int64_t> durations_;  ///< Of the frames inside the encoder, by their stamps.
  std::int64_t last_stamp_ = -1;
  HdrMetadata hdr_;
  AVColorTransferCharacteristic source_transfer_ = AVCOL_TRC_UNSPECIFIED;
  std::optional<bool> top_field_first_;  ///< Set if it is interlaced.
  int field_rows_ = 0;                   ///< Of a source that is.
  bool resized_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace

std::unique_ptr<VideoWriter> open_writer(const VideoSettings& settings) { return std::make_unique<Writer>(settings); }

}  // namespace tt::video
