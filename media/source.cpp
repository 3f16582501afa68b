#include "media/source.hpp"

#include <algorithm>
#include <charconv>

#include "core/embedded.hpp"
#include "core/format_table.hpp"
#include "media/codecs.hpp"
#include "media/image_file.hpp"
#include "media/pattern.hpp"

namespace tt {

Size parse_size(std::string_view text) {
  const auto number = [&](std::string_view digits) {
    int value = 0;
    const char* const last = std::to_address(digits.end());
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value);
    if (error != std::errc{} || end != last) throw UsageError("'{}' is not a size such as 1280x720", text);
    return value;
  };
  const std::size_t cross = text.find('x');
  const Size size{number(text.substr(0, cross)), number(cross == std::string_view::npos ? "" : text.substr(cross + 1))};
  try {
    check_size(size.width, size.height);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
  return size;
}

SourceSpec SourceSpec::parse(const std::string& text) {
  SourceSpec spec{.text = text};
  std::error_code unreadable;
  if (std::filesystem::exists(text, unreadable)) return spec;
  const std::string rest = text.substr(text.find(':') + 1);
  if (text == "sample:") spec.kind = Kind::sample;
  if (text.starts_with("scene:")) {
    spec.kind = Kind::scene;
    if (!rest.empty()) spec.size = parse_size(rest);
  }
  if (text.starts_with("pattern:")) {
    spec.kind = Kind::pattern;
    const std::size_t colon = rest.find(':');
    spec.pattern = rest.substr(0, colon);
    make_pattern(spec.pattern, 1, 1);  // Refuses an unknown name now, not when the picture is needed.
    if (colon != std::string::npos) spec.size = parse_size(rest.substr(colon + 1));
  }
  return spec;
}

std::string SourceSpec::label() const {
  const std::string name = Path(text).filename().string();
  return kind == Kind::file && !name.empty() ? name : text;
}

Frame SourceSpec::load() const {
  if (kind == Kind::sample) return decode_image(embedded("assets/sample.jpg"));
  if (kind == Kind::pattern) return make_pattern(pattern, size.width, size.height);
  if (kind == Kind::scene) throw UsageError("the scene can be a stack's source, but not a named input");
  return lowercase_extension(text) == ".cube" ? load_image(text, decode_cube) : load_image(text);
}

}  // namespace tt
