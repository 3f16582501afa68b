#include "media/source.hpp"

#include <algorithm>
#include <cctype>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "media/image_file.hpp"
#include "media/numbered_name.hpp"
#include "media/pattern.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// Takes a number, without its leading zeros, or else one letter, in lower case, off the front of `text`.
std::string take_token(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string token(text.substr(0, std::max<std::size_t>(digits, 1)));
  text.remove_prefix(token.size());
  token.erase(0, std::min(token.find_first_not_of('0'), token.size() - 1));
  token[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(token[0])));
  return token;
}

std::vector<std::string> names_in(const Path& folder, const std::function<bool(const Path&)>& wanted) {
  std::error_code error;
  const fs::directory_iterator entries(folder.empty() ? "." : folder, error);
  if (error) throw Error("cannot read {}: {}", folder.string(), error.message());
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : entries) {
    // A link that leads nowhere is listed, so that it is reported.
    if ((entry.is_regular_file(error) || !entry.exists(error)) && wanted(entry.path()))
      names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names, naturally_less);
  return names;
}

}  // namespace

SourceSpec SourceSpec::parse(const SourceName& name) {
  SourceSpec spec{.name = name, .reading = ReadOptions::parse(name.options)};
  const std::string& text = name.text;
  if (std::error_code unreadable; fs::exists(text, unreadable)) return spec;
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
  if (spec.kind != Kind::file && !name.options.empty())
    throw UsageError("--{} describes a file, and {} is none", name.options.begin()->first, text);
  return spec;
}

std::string SourceSpec::label() const {
  const std::string file = Path(name.text).filename().string();
  return kind == Kind::file && !file.empty() ? file : name.text;
}

Picture SourceSpec::load(const Admit& admit) const {
  if (kind == Kind::sample) return decode_picture(embedded("assets/sample.jpg"));
  if (kind == Kind::pattern) return {.frame = make_pattern(pattern, size.width, size.height), .format = "pattern"};
  if (kind == Kind::scene) throw UsageError("the scene is drawn live, so it can only be a stack's source");
  return load_picture(name.text, reading, admit);
}

void SourceSpec::refuse_table(const Picture& loaded) const {
  if (loaded.format == cube_format)
    throw Error("{} is a colour table, not a picture; use it with -f lut:file=FILE", name.text);
}

std::vector<SourceSpec> list_sources(const SourceName& name) {
  const SourceSpec spec = SourceSpec::parse(name);
  if (spec.kind != SourceSpec::Kind::file) return {spec};
  std::error_code unreadable;
  const auto numbered = NumberedName::parse(name.text);
  if (!numbered && !fs::is_directory(name.text, unreadable)) return {spec};

  const Path folder = numbered ? numbered->folder() : Path(name.text);
  const auto files = names_in(folder, [&](const Path& path) {
    const std::string file = path.filename().string();
    if (numbered) return numbered->matches(file);
    return !file.starts_with('.') && (spec.reading.raw || is_picture_file(path));
  });
  if (files.empty() && numbered) throw Error("no file matches {}", name.text);
  if (files.empty()) throw Error("the folder {} holds no pictures", name.text);
  std::vector sources(files.size(), spec);
  for (std::size_t i = 0; i < files.size(); ++i) sources[i].name.text = (folder / files[i]).string();
  return sources;
}

bool naturally_less(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    const std::string x = take_token(rest_a);
    const std::string y = take_token(rest_b);
    const bool numbers =
        std::isdigit(static_cast<unsigned char>(x[0])) != 0 && std::isdigit(static_cast<unsigned char>(y[0])) != 0;
    if (numbers && x.size() != y.size()) return x.size() < y.size();
    if (x != y) return x < y;
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

}  // namespace tt
