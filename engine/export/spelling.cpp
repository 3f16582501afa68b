#include "engine/export/spelling.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/pixels/format_table.hpp"

namespace tt {

std::string identifier_for(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](unsigned char letter) { return letter > 127 || std::isalnum(letter) == 0; }, ' ');
  std::vector<std::string> words = split(spaced, " ");
  if (words.empty() || std::isdigit(words[0][0]) != 0) words.insert(words.begin(), "the");
  return fmt::format("{}", fmt::join(words, "_"));
}

std::string member_for_image(std::span<const ExportedImage> images, std::size_t place) {
  if (place == 0) return "source";
  const std::string name = identifier_for(images[place].name);
  const auto is_alike = [&](const ExportedImage& other) { return identifier_for(other.name) == name; };
  return std::ranges::count_if(images, is_alike) == 1 ? "input_" + name : fmt::format("input{}_{}", place, name);
}

std::string format_arguments(const ImageDesc& desc) {
  constexpr std::array alphas{"none", "opaque", "straight", "premultiplied"};
  return fmt::format("{{Sample::{}, {}}}, Alpha::{}", name_of(desc.format.sample), desc.format.channels,
                     alphas.at(static_cast<int>(desc.alpha)));
}

}  // namespace tt
