#include "kernels/user/plain/usual_names.hpp"

#include <algorithm>
#include <cctype>

#include "core/param.hpp"

namespace tt::rtc {
namespace {

constexpr std::string_view neutral_words = "image img im frame picture pic screen num nb total n d c g i u m h";
constexpr std::string_view input_words = "input in source src old original orig";
constexpr std::string_view output_words = "output out destination dest dst new target result";

std::string squashed(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

bool is_listed(std::string_view word, std::string_view list) { return std::ranges::count(split(list, " "), word) > 0; }

bool holds_any(std::string_view name, std::string_view list) {
  return std::ranges::any_of(split(list, " "), [&, letters = squashed(name)](const std::string& word) {
    return letters.find(word) != std::string::npos;
  });
}

/// Whether it is one of the `cores`, with up to two of the `qualifiers` before or after it. Single letters only go
/// before.
bool is_qualified(std::string_view name, std::string_view cores, const std::string& qualifiers, int most = 2) {
  if (is_listed(name, cores)) return true;
  return most > 0 && std::ranges::any_of(split(qualifiers, " "), [&](const std::string& word) {
           const bool fits = name.size() > word.size() + (word.size() == 1 ? 1 : 0);
           return fits &&
                  ((name.starts_with(word) && is_qualified(name.substr(word.size()), cores, qualifiers, most - 1)) ||
                   (word.size() > 1 && name.ends_with(word) &&
                    is_qualified(name.substr(0, name.size() - word.size()), cores, qualifiers, most - 1)));
         });
}

ScalarRole role_of_whole_number(const std::string& name) {
  using enum ScalarRole;
  constexpr std::string_view widths = "w width cols columns nx dimx dimsx xdim sizex xsize resx xres resolutionx";
  constexpr std::string_view heights = "h height rows ny dimy dimsy ydim sizey ysize resy yres resolutiony";
  const std::string of_input = std::string(neutral_words) + ' ' += input_words;
  const std::string of_any = of_input + ' ' += output_words;
  for (const auto& [role, cores, qualifiers] :
       {std::tuple{width, widths, of_input},
        {height, heights, of_input},
        {result_width, widths, of_any},
        {result_height, heights, of_any},
        {channels, "c ch cn nc chan channel channels channelcount components", of_any},
        {pixels, "n size count len length total pixels pixelcount pix elements elems elementcount bytes numel", of_any},
        {frame, "frame framecount frameindex frameidx framenumber framenum frameno", "i u current"}}) {
    if (is_qualified(name, cores, qualifiers)) return role;
  }
  return holds_any(name, "pitch step stride linesize rowbytes bytesperrow") ? pitch : slider;
}

}  // namespace

ScalarRole role_by_name(std::string_view name, bool is_float) {
  for (const std::string& form : {squashed(name), squashed(name.substr(name.rfind('.') + 1))}) {
    if (is_float && is_qualified(form, "time seconds elapsed", "i u current global elapsed")) return ScalarRole::time;
    const ScalarRole role = role_of_whole_number(form);
    if (role != ScalarRole::slider && (!is_float || (role <= ScalarRole::result_height && form.size() > 2)))
      return role;
  }
  return ScalarRole::slider;
}

bool is_certainly_pitch(std::string_view name) {
  return holds_any(name, "pitch widthstep linesize rowbytes bytesperrow") || name.ends_with(".step");
}
bool names_output(std::string_view name) { return holds_any(name, "out dst dest result target odata"); }
bool names_input(std::string_view name) {
  return holds_any(name, "input src source image img idata") || is_qualified(squashed(name), "in", "d dev g");
}
bool names_blue_first(std::string_view name) { return holds_any(name, "bgr"); }

std::optional<int> channels_by_name(std::string_view name) {
  if (holds_any(name, "rgba bgra")) return 4;
  if (holds_any(name, "rgb bgr")) return 3;
  return holds_any(name, "gray grey luma mono") ? std::optional(1) : std::nullopt;
}

int suits_block(std::string_view name, int axis) {
  const std::string letters = squashed(name);
  const std::string_view own = axis == 0 ? "x w width cols dimx sizex" : "y h height rows dimy sizey";
  for (int rank = 2; const char* const stem : {"tile", "block", "threads"}) {
    const std::size_t at = letters.find(stem);
    const std::string rest = at == std::string::npos ? "?" : letters.substr(at + std::string_view(stem).size());
    if (is_listed(rest, own)) return rank + 1;
    if (rest.empty() || is_listed(rest, "size dim perblock") || (axis == 1 && is_listed(rest, "width"))) return rank;
    rank += 2;
  }
  return 0;
}

}  // namespace tt::rtc
