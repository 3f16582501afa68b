#include "core/pixels/format_table.hpp"

#include "core/error.hpp"
#include "core/param.hpp"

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

Size parse_size(std::string_view text) {
  const std::size_t cross = text.find('x');
  const auto width = parse_count(text.substr(0, cross));
  const auto height = parse_count(cross == std::string_view::npos ? "" : text.substr(cross + 1));
  if (!width || !height) throw UsageError("'{}' is not a size such as 1280x720", text);
  try {
    check_size(*width, *height);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
  return {static_cast<int>(*width), static_cast<int>(*height)};
}

}  // namespace tt
