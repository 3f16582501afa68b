// Animated PNG, which libpng lacks. FFmpeg plays it, and it is written by putting the chunks of plain PNGs together.
#include <algorithm>
#include <cmath>

#include "media/codecs/codecs.hpp"
#include "media/codecs/png_chunks.hpp"

namespace tt {
namespace {

class ApngEncoder final : public SeriesEncoder {
 public:
  explicit ApngEncoder(ByteSink& file) : file_(file) {}

  void add(const Writing& writing) override {
    const ImageDesc& desc = writing.view.desc;
    if (frames_ == 0) first_ = desc;
    if (!desc.same_size(first_) || desc.format != first_.format)
      throw Error("an animation cannot hold both {} and {}", name_of(first_), name_of(desc));
    const std::string png = encode_png(writing);
    const auto source = ByteSource::over(png);
    bool begun = false;
    for (const PngChunk& chunk : PngChunk::list(*source, "IEND")) {
      if (chunk.type != "IDAT") continue;
      if (!std::exchange(begun, true)) begin_frame(writing, std::string_view(png).substr(0, chunk.offset - 8));
      const std::string data = png.substr(chunk.offset, chunk.size);
      file_.append(frames_ == 1 ? png_chunk("IDAT", data) : png_chunk("fdAT", big_endian(sequence_++) + data));
    }
  }

  void finish() override {
    file_.append(png_chunk("IEND", ""));
    file_.write(control_offset_, control());
  }

 private:
  std::string control() const { return png_chunk("acTL", big_endian(frames_) + big_endian(0)); }

  /// `header` is all that comes before the pixels in a plain PNG.
  void begin_frame(const Writing& writing, std::string_view header) {
    if (frames_++ == 0) {
      file_.append(header);
      control_offset_ = file_.size();
      file_.append(control());
    }
    const std::uint32_t ticks_a_second = writing.duration < 60 ? 1000 : 1;
    const auto ticks = static_cast<std::uint32_t>(std::min(std::round(writing.duration * ticks_a_second), 65535.0));
    // It lies at the corner, and replaces all that was there.
    file_.append(png_chunk("fcTL", big_endian(sequence_++) + big_endian(first_.width) + big_endian(first_.height) +
                                       std::string(8, 0) + big_endian(ticks << 16 | ticks_a_second) +
                                       std::string(2, 0)));
  }

  ByteSink& file_;
  ImageDesc first_;
  long long control_offset_ = 0;
  std::uint32_t frames_ = 0;
  std::uint32_t sequence_ = 0;
};

}  // namespace

bool is_animated_png(const ByteSource& file) {
  const std::vector<PngChunk> chunks = PngChunk::list(file, "IDAT");
  const auto control = std::ranges::find(chunks, "acTL", &PngChunk::type);
  return control != chunks.end() && file.read(control->offset, 4) > big_endian(1);
}

std::unique_ptr<SeriesEncoder> encode_png_animation(ByteSink& file, const std::vector<long long>& /*shape*/) {
  return std::make_unique<ApngEncoder>(file);
}

}  // namespace tt
