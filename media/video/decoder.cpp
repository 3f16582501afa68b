#include "media/video/decoder.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/pixels/colour_space.hpp"
#include "core/pixels/format_table.hpp"
#include "media/video/hdr_metadata.hpp"
#include "media/video/yuv.hpp"

namespace tt::video {
namespace {

/// Files round their length, so this much may be missing from a whole one.
constexpr double seconds_of_slack = 0.25;

bool turns(const std::int32_t* matrix) { return matrix != nullptr && std::llabs(matrix[1]) > std::llabs(matrix[0]); }

/// The matrix takes (x, y) to (m0 x + m3 y, m1 x + m4 y). It is followed to the nearest quarter turn.
Frame upright(Frame frame, const std::int32_t* matrix) {
  if (matrix == nullptr) return frame;
  if (turns(matrix)) frame = frame.transposed();
  if (matrix[turns(matrix) ? 3 : 0] < 0) frame = frame.flipped_x();
  if (matrix[turns(matrix) ? 1 : 4] < 0) frame = frame.flipped_y();
  return frame.on_device ? frame : unpacked(frame);
}

bool has_webm_alpha(const AVStream& stream) {
  const AVDictionaryEntry* const mode = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
  return mode != nullptr && mode->value[0] == '1';
}

/// FFmpeg's own decoders ignore the alpha that WebM keeps beside VP8 and VP9.
const AVCodec* decoder_for(const AVStream& stream) {
  const AVCodecID id = stream.codecpar->codec_id;
  if (has_webm_alpha(stream) && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9)) {
    if (const AVCodec* const vpx = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9"))
      return vpx;
  }
  return avcodec_find_decoder(id);
}

}  // namespace

Decoder::Decoder(Input input, std::string name, Decoding decoding, std::optional<YuvMatrix> matrix)
    : demuxer_(std::move(input)), name_(std::move(name)), matrix_(matrix) {
  if (stream_ == nullptr) throw Error("cannot read {}: it holds no video", name_);
  const AVCodecParameters& parameters = *stream_->codecpar;
  const AVCodec* const codec = decoder_for(*stream_);
  if (codec == nullptr) {
    std::array<char, AV_FOURCC_MAX_STRING_SIZE> tag{};
    throw Error("cannot read {}: FFmpeg has no decoder for its codec, {}", name_,
                parameters.codec_id == AV_CODEC_ID_NONE ? av_fourcc_make_string(tag.data(), parameters.codec_tag)
                                                        : avcodec_get_name(parameters.codec_id));
  }
  if (decoding == Decoding::on_gpu && !has_webm_alpha(*stream_)) nvdec_ = Nvdec::for_stream(parameters);
  codec_ = nvdec_ ? nvdec_->make_decoder() : Codec(avcodec_alloc_context3(codec));
  const std::string what = fmt::format("cannot decode the {} video in {}", codec->name, name_);
  check(avcodec_parameters_to_context(codec_.get(), &parameters), what);
  codec_->pkt_timebase = stream_->time_base;
  codec_->max_pixels = max_pixels;
  if (!nvdec_) codec_->thread_count = 0;
  if (input_->pb == nullptr)
    codec_->thread_type = FF_THREAD_SLICE;  // Each frame thread would delay a camera by a frame.
  check(avcodec_open2(codec_.get(), nullptr, nullptr), what);
  if (const std::string logged_error = take_logged_error(); !logged_error.empty())
    read_error_ = fmt::format("{} is damaged: {}", name_, logged_error);
}

Motion Decoder::motion() const {
  Motion motion{.format = fmt::format("{} video", avcodec_get_name(codec_->codec_id)), .on_gpu = tried_gpu()};
  const AVRational rate = stream_->avg_frame_rate.num > 0 ? stream_->avg_frame_rate : stream_->r_frame_rate;
  motion.rate = rate.num > 0 && rate.den > 0 ? av_q2d(rate) : 25;
  if (input_->duration > 0) motion.duration = static_cast<double>(input_->duration) / AV_TIME_BASE;
  if (stream_->duration > 0) motion.duration = seconds(stream_->duration);
  if (const AVRational aspect = av_guess_sample_aspect_ratio(input_, stream_, nullptr); aspect.num > 0)
    motion.pixel_aspect = av_q2d(turns(display_matrix(*stream_)) ? av_inv_q(aspect) : aspect);
  return motion;
}

Decoded Decoder::decode(const std::stop_token& stop) {
  AvFrame picture(av_frame_alloc());
  for (int code = 0; (code = avcodec_receive_frame(codec_.get(), picture.get())) < 0;) {
    if (code == AVERROR_EOF || (code == AVERROR(EAGAIN) && drained_) || stop.stop_requested()) return {};
    code == AVERROR(EAGAIN) ? feed() : note(cause_of(code));
  }
  const std::int64_t stamp = picture->best_effort_timestamp;
  if (stamp != AV_NOPTS_VALUE) next_time_ = seconds(stamp - start_of(*stream_));
  if (picture->decode_error_flags != 0 || (picture->flags & AV_FRAME_FLAG_CORRUPT) != 0) note("a frame has errors");
  const double duration = duration_of(*picture) > 0 ? seconds(duration_of(*picture)) : 1 / motion().rate;
  return {std::move(picture), std::exchange(next_time_, next_time_ + duration), duration};
}

void Decoder::feed() {
  const int code = demuxer_.read(*packet_);
  if (code == AVERROR(EAGAIN)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return;
  }
  if (code < 0 && code != AVERROR_EOF) note(cause_of(code));
  if (const std::string logged_error = take_logged_error(); !logged_error.empty()) note(logged_error);
  if (demuxer_.lost_data()) note("some of its data is missing");
  if (code < 0) {
    check_end();
    drained_ = true;
    avcodec_send_packet(codec_.get(), nullptr);
    return;
  }
  if (packet_->pts != AV_NOPTS_VALUE || packet_->dts != AV_NOPTS_VALUE) {
    const double end =
        static_cast<double>(std::max(packet_->pts, packet_->dts)) + static_cast<double>(packet_->duration);
    read_until_ = std::max(read_until_, end * av_q2d(input_->streams[packet_->stream_index]->time_base));
  }
  if (packet_->stream_index != stream_->index) return;
  if (const int sent = avcodec_send_packet(codec_.get(), packet_.get()); sent < 0) note(cause_of(sent));
}

/// A file that was cut between two packets reads without an error.
void Decoder::check_end() {
  if (input_->pb == nullptr) return;
  const int entries = avformat_index_get_entries_count(stream_);
  const std::int64_t size = avio_size(input_->pb);
  const bool index_overshoots = entries > 0 && size > 0 && avformat_index_get_entry(stream_, entries - 1)->pos >= size;
  double promised = input_->duration_estimation_method == AVFMT_DURATION_FROM_STREAM
                        ? static_cast<double>(input_->duration) / AV_TIME_BASE
                        : 0;
  if (input_->iformat->name == std::string_view("avi"))
    promised = seconds(stream_->nb_frames);  // FFmpeg shortens its duration to fit.
  if (index_overshoots || read_until_ + seconds_of_slack + 1 / motion().rate < promised) note("the file is cut short");
}

void Decoder::note(std::string_view cause) {
  if (read_error_.empty()) read_error_ = fmt::format("{} is damaged at about {:.2f} s: {}", name_, next_time_, cause);
}

bool Decoder::jump(double time) {
  if (stream_->start_time == AV_NOPTS_VALUE) return false;
  const std::int64_t stamp = start_of(*stream_) + std::llround(time / av_q2d(stream_->time_base));
  if (!demuxer_.jump(*stream_, stamp)) return false;
  avcodec_flush_buffers(codec_.get());
  take_logged_error();
  drained_ = false;
  return true;
}

Frame Decoder::to_frame(const AVFrame& picture) {
  check_size(picture.width, picture.height);
  Frame frame = picture.format == AV_PIX_FMT_CUDA ? nvdec_->keep(picture, matrix_) : in_rgb(picture);
  frame.desc.colour = suited_to(colour_in(picture), frame.desc.gray());
  if (frame.desc.gray() && frame.desc.format.sample != Sample::u8 && picture.color_trc == AVCOL_TRC_UNSPECIFIED)
    frame.desc.colour = plain_data;
  return upright(frame, display_matrix(*stream_));
}

Colour Decoder::colour_in(const AVFrame& picture) {
  const AVCodecParameters& stated = *stream_->codecpar;
  Cicp codes{picture.color_primaries, picture.color_trc};
  if (codes.primaries == AVCOL_PRI_UNSPECIFIED) codes.primaries = stated.color_primaries;
  if (codes.transfer == AVCOL_TRC_UNSPECIFIED) codes.transfer = stated.color_trc;
  Colour colour = colour_of(codes);
  if (colour.transfer != Transfer::pq) return colour;
  if (peak_nits_ == 0) peak_nits_ = HdrMetadata::of(*stream_, &picture).peak_nits();
  colour.peak_nits = peak_nits_;
  return colour;
}

Frame Decoder::in_rgb(const AVFrame& picture) {
  const AVPixFmtDescriptor& from = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
  const bool deep = from.comp[0].depth > 8;
  const bool alpha = (from.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  const bool gray = from.nb_components == 1 && !alpha;
  ImageDesc desc{picture.width, picture.height, {deep ? Sample::u16 : Sample::u8}};
  desc = alpha ? desc.with_channels(4, Alpha::straight) : desc.with_channels(gray ? 1 : 3);
  if (is_plain_yuv(picture.format)) {
    Frame frame = Frame::allocate(desc);
    yuv_to_rgb(picture, yuv_of(picture, picture.format, matrix_), frame.view());
    return frame;
  }
  constexpr std::array formats{AV_PIX_FMT_RGBA, AV_PIX_FMT_RGBA64LE, AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAY16LE};
  const std::shared_ptr<AVFrame> to =
      describe_picture(picture.width, picture.height, formats.at((gray ? 2 : 0) + (deep ? 1 : 0)));
  converter_.convert(picture, *to);
  return Frame::over({.desc = desc, .data = to->data[0], .pitch = to->linesize[0]}, to);
}

}  // namespace tt::video
