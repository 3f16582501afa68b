#include "core/format_table.hpp"

#include "core/error.hpp"

namespace tt {

std::string name_of(Format format) {
  constexpr std::array channels{"gray", "rg", "rgb", "rgba"};
  constexpr std::array depths{"8", "16", "16f", "32f"};
  return std::string(channels.at(format.channels - 1)) + depths.at(static_cast<int>(format.sample));
}

std::string name_of(const ImageDesc& desc) {
  const bool gray_alpha = desc.format.channels == 2 && desc.alpha != Alpha::none;
  const std::string format = gray_alpha ? name_of(desc.with_channels(1).format) + "+alpha" : name_of(desc.format);
  return fmt::format("{}x{} {}", desc.width, desc.height, format);
}

void check_size(long long width, long long height) {
  if (width < 1 || height < 1) throw Error("a size of {}x{} holds no pixels", width, height);
  if (width > max_side || height > max_side || width * height > max_pixels) {
    throw Error("{}x{} is over the limit of {} on a side and 2^28 pixels", width, height, max_side);
  }
}

}  // namespace tt
