#include <algorithm>

#include "core/param.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {

std::string encoding_statement(Colour colour) {
  const std::optional<std::string_view> name = encoding_name(colour);
  if (!name) return "texeltap";
  return fmt::format("texeltap {}", *name) + (colour.peak_nits > 0 ? fmt::format(" {}", colour.peak_nits) : "");
}

std::optional<Colour> stated_encoding(std::string_view statement) {
  const std::vector<std::string> words = split(statement, " ");
  if (words.size() < 2 || words[0] != "texeltap" || std::ranges::count(encoding_names, words[1]) == 0)
    return std::nullopt;
  Colour colour = parse_encoding(words[1]);
  if (colour.hdr()) colour.peak_nits = std::min(parse_count(words.back()).value_or(0), 10000LL);
  return colour;
}

}  // namespace tt
