#include "media/codecs/reading.hpp"

#include "core/pixels/format_table.hpp"
#include "media/codecs/samples.hpp"
#include "media/metadata/icc.hpp"

namespace tt {

void Reading::load() {
  if (memory.admit) memory.admit(file.size());
  bytes = file.whole();
}

void Reading::check_claim(long long width, long long height, double data_size, double best_ratio) const {
  check_size(width, height);
  if (data_size > best_ratio * static_cast<double>(file.size())) {
    damaged(fmt::format("the file is cut short, as {} bytes cannot hold {}x{} pixels", file.size(), width, height));
  }
}

ImageView Reading::allocate(long long width, long long height, Sample sample, int channels, Alpha alpha) {
  return allocate(width, height, as_number(sample), channels, alpha).view();
}

Frame Reading::allocate(long long width, long long height, Number number, int channels, Alpha alpha) {
  check_size(width, height);
  const ImageDesc size{static_cast<int>(width), static_cast<int>(height)};
  const ImageDesc desc = size.with_sample(stored_as(number)).with_channels(channels, alpha);
  if (memory.admit)
    memory.admit(desc.byte_size() + (number > Number::f32 ? desc.pixels() * channels * size_of(number) : 0));
  return picture.frame =
             memory.allocate && number <= Number::f32 ? memory.allocate(desc) : Frame::allocate(desc, number);
}

void Reading::convert_inks(const ImageView& view) {
  if (inks_to_srgb(view, profile)) {
    profile.clear();
    fill_fourth_channel(view);
  } else {
    inks_to_rgb(view);
  }
}

Colour Reading::colour_with(const Chromaticities& primaries, const Curve& curve) try {
  return described(primaries, curve);
} catch (const Error& error) {
  picture.notes.push_back(fmt::format("{}, so those of sRGB are used", error.what()));
  return described(primaries_of(Colour{}), curve);
}

void Reading::damaged(std::string_view cause) const { throw Error("damaged {}: {}", picture.format, cause); }

}  // namespace tt
