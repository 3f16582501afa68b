#include "media/sources/fourth_channel.hpp"

#include <algorithm>

#include "core/pixels/texel.hpp"

namespace tt {

FourthChannel fourth_channel_of(const Frame& frame, Number held_as) {
  const bool of_integers = held_as == Number::u8 || held_as == Number::u16 || is_count(held_as);
  const Frame stored = unpacked(frame);
  const ImageView view = stored.view();
  return with_sample_type(view.desc.format.sample, [&]<class T>(T) {
    FourthChannel found = of_integers ? FourthChannel::padding : FourthChannel::alpha;
    for (int y = 0; y < view.desc.height; ++y) {
      for (const Texel<T, 4>& texel : std::span(view.row<Texel<T, 4>>(y), view.desc.width)) {
        const float value = to_float(texel.channel[3]);
        if (value < -0.01F || value > 1.01F) return FourthChannel::data;
        if (value != 0) found = FourthChannel::alpha;
      }
    }
    return found;
  });
}

std::optional<FourthChannel> fourth_channel_of(const SourceSpec& source) {
  if (source.fourth_channel || source.reading.alpha) return source.fourth_channel;
  const std::optional<Picture> header =
      (source.kind == SourceSpec::Kind::sequence ? source.pictures()[0] : source).header();
  if (!header || !header->bare_four_channels) return std::nullopt;
  const Number number = *header->bare_four_channels;
  const SourceSpec all = source.as_series().value_or(source);
  if (!all.streams()) return fourth_channel_of(all.load().frame, number);
  const std::unique_ptr<FrameStream> stream = all.open();
  const bool normalised = number == Number::u8 || number == Number::u16;  // Such samples never leave 0..1.
  const FourthChannel widest = normalised ? FourthChannel::alpha : FourthChannel::data;
  FourthChannel found = FourthChannel::padding;
  for (std::optional<TimedFrame> timed; found < widest && (timed = stream->next());) {
    if (timed->frame.desc.format.channels == 4) found = std::max(found, fourth_channel_of(timed->frame, number));
  }
  return found;
}

Alpha alpha_for(FourthChannel fourth, std::optional<FileType> type) {
  const bool holds_data = type == FileType::tiff || type == FileType::exr;
  if (type == FileType::npy || (fourth == FourthChannel::data && holds_data)) return Alpha::none;
  return fourth == FourthChannel::padding ? Alpha::opaque : Alpha::straight;
}

}  // namespace tt
