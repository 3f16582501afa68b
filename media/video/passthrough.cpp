#include "media/video/passthrough.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tt::video {
namespace {

/// Tags about how the source was stored. XMP in a video is left out whole, as it may hold a preview.
bool is_outdated(std::string_view key) {
  constexpr std::array keys{"encoder",   "ENCODER",    "major_brand",  "minor_version", "compatible_brands",
                            "vendor_id", "rotate",     "alpha_mode",   "ALPHA_MODE",    "DURATION",
                            "BPS",       "NUMBER_OF_", "_STATISTICS_", "xmp",           "XMP"};
  return std::ranges::any_of(keys, [&](const char* start) { return key.starts_with(start); });
}

}  // namespace

Passthrough::Passthrough(Input source, AVFormatContext& output, MetadataPolicy policy,
                         std::vector<std::string>& warnings)
    : source_(std::move(source)), output_(output), policy_(policy), targets_(source_.file().nb_streams) {
  for (const AVStream* from : streams_of(source_.file())) {
    try {
      add_stream(*from);
    } catch (const Error& error) {
      warnings.push_back(fmt::format("the {} {} was left out, as {}", avcodec_get_name(from->codecpar->codec_id),
                                     av_get_media_type_string(from->codecpar->codec_type), error.what()));
    }
  }
  const AVStream& video = *video_of(source_.file());
  const double lead =
      static_cast<double>(start_of(video)) * av_q2d(video.time_base) - static_cast<double>(start_) / AV_TIME_BASE;
  if (has_tracks_) video_start_ = std::max(lead, 0.0);
  copy_tags(source_.file().metadata, &output.metadata);
  copy_tags(video.metadata, &output.streams[0]->metadata);
  copy_chapters();
  if (!withheld_.empty()) warnings.push_back(withheld_message(withheld_));
}

void Passthrough::add_stream(const AVStream& from) {
  const AVMediaType type = from.codecpar->codec_type;
  if (type == AVMEDIA_TYPE_AUDIO || type == AVMEDIA_TYPE_SUBTITLE) {
    targets_.at(from.index).track = Track::make(from, output_);
    has_tracks_ = true;
    AVDictionary*& tags = streams_of(output_).back()->metadata;
    copy_tags(from.metadata, &tags);
    if (const AVDictionaryEntry* const language = av_dict_get(from.metadata, "language", nullptr, 0))
      av_dict_set(&tags, "language", language->value, 0);
  }
  const bool font = from.codecpar->codec_id == AV_CODEC_ID_TTF || from.codecpar->codec_id == AV_CODEC_ID_OTF;
  if (font && output_.oformat->name == std::string_view("matroska")) {
    AVStream& to = *avformat_new_stream(&output_, nullptr);
    avcodec_parameters_copy(to.codecpar, from.codecpar);
    av_dict_copy(&to.metadata, from.metadata, 0);
  }
}

void Passthrough::copy_tags(const AVDictionary* from, AVDictionary** to) {
  for (const AVDictionaryEntry* tag = nullptr;
       policy_ != MetadataPolicy::none && (tag = av_dict_get(from, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr;) {
    const std::optional<Private> kind = policy_ == MetadataPolicy::all ? std::nullopt : private_kind(tag->key);
    if (kind) withheld_.insert(*kind);
    if (!kind && !is_outdated(tag->key)) av_dict_set(to, tag->key, tag->value, 0);
  }
}

void Passthrough::copy_chapters() {
  for (const AVChapter* from : std::span(source_.file().chapters, source_.file().nb_chapters)) {
    const std::int64_t start = av_rescale_q(start_, {1, AV_TIME_BASE}, from->time_base);
    auto* const to = static_cast<AVChapter*>(av_mallocz(sizeof(AVChapter)));
    *to = {from->id, from->time_base, std::max<std::int64_t>(from->start - start, 0),
           std::max<std::int64_t>(from->end - start, 0), nullptr};
    copy_tags(from->metadata, &to->metadata);
    auto count = static_cast<int>(output_.nb_chapters);
    av_dynarray_add(static_cast<void*>(&output_.chapters), &count, to);
    output_.nb_chapters = count;
  }
}

int Passthrough::copy_until(double time) {
  while (has_tracks_ && (std::exchange(holding_, false) || source_.read(*packet_) >= 0)) {
    const std::size_t index = packet_->stream_index;
    if (index >= targets_.size() || packet_->pts == AV_NOPTS_VALUE) continue;
    auto& [track, last_stamp] = targets_[index];
    const AVStream& stream = *source_.file().streams[index];
    // Two lines of subtitles may begin together.
    const bool repeats = packet_->dts == last_stamp && stream.codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
    if (!track || packet_->dts < last_stamp || repeats) continue;
    const std::int64_t start = av_rescale_q(start_, {1, AV_TIME_BASE}, stream.time_base);
    holding_ = static_cast<double>(packet_->dts - start) * av_q2d(stream.time_base) >= time;
    if (holding_) break;
    if (packet_->dts == last_stamp && (output_.oformat->flags & AVFMT_TS_NONSTRICT) == 0) packet_->pts = ++packet_->dts;
    last_stamp = packet_->dts;
    packet_->pts -= start;
    packet_->dts -= start;
    if (const int code = track->write(*packet_); code < 0) return code;
  }
  return 0;
}

int Passthrough::finish() {
  for (const Target& target : targets_) {
    if (const int code = target.track ? target.track->finish() : 0; code < 0) return code;
  }
  return 0;
}

}  // namespace tt::video
