#include "core/format_table.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {

void Reading::check_claim(long long width, long long height, double data_size, double best_ratio) const {
  check_size(width, height);
  if (data_size > best_ratio * static_cast<double>(bytes.size())) {
    damaged(fmt::format("the file is cut short, as {} bytes cannot hold {}x{} pixels", bytes.size(), width, height));
  }
}

ImageView Reading::allocate(long long width, long long height, Sample sample, int channels, Alpha alpha) {
  check_size(width, height);
  const ImageDesc size{static_cast<int>(width), static_cast<int>(height)};
  const ImageDesc desc = size.with_sample(sample).with_channels(channels, alpha);
  if (admit) admit(desc.byte_size());
  picture.frame = Frame::allocate(desc);
  return picture.frame.view();
}

long long Reading::choose_part(long long count, std::function<std::string(long long)> name) {
  if (options.index >= count) {
    throw Error("it holds {} picture{}, so its last index is {}, not {}", count, count == 1 ? "" : "s", count - 1,
                options.index);
  }
  picture.parts = count;
  picture.part_name = std::move(name);
  return options.index;
}

long long Reading::choose_numbered(long long count, const std::string& noun) {
  return choose_part(count, [noun](long long part) { return fmt::format("{} {}", noun, part); });
}

void Reading::damaged(std::string_view cause) const { throw Error("damaged {}: {}", picture.format, cause); }

}  // namespace tt
