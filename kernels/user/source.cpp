#include "kernels/user/source.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "kernels/user/outline.hpp"

namespace tt::rtc {
namespace {

constexpr std::uintmax_t max_size = 1 << 22;
constexpr std::size_t max_whole_size = 1 << 24;

std::string text_of(const Path& path) {
  if (std::error_code unknown;
      std::filesystem::exists(path, unknown) && std::filesystem::file_size(path, unknown) > max_size)
    throw Error("{} is not a kernel file, which must be a regular file of at most {} MiB", path.string(),
                max_size >> 20);
  std::string text = read_file(path);
  if (text.find('\0') != std::string::npos) throw Error("{} is not text in UTF-8; save it as that", path.string());
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

class IncludeExpander {
 public:
  IncludeExpander(KernelSource& source, const std::function<void(const Path&)>& will_read)
      : source_(source), will_read_(will_read) {}

  void add(const Path& path, std::string_view text) {
    if (source_.whole.size() > max_whole_size)
      throw Error("{} includes over {} MiB", source_.path.string(), max_whole_size >> 20);
    closed_.insert(real_path(path));
    source_.whole += line_directive(1, path);
    bool once = false;
    const auto* copied = text.begin();
    for (const std::string_view token : live_tokens(text)) {
      const bool is_once = spelling(directive_tokens(token)) == "pragma once";
      once = once || is_once;
      const std::string name = included_name(token);
      if (name.empty() && !is_once) continue;
      source_.whole.append(std::exchange(copied, token.end()), token.begin());
      if (!is_once && !add_included(path.parent_path() / name, name, token.find('"') != std::string_view::npos))
        source_.whole += token;
      source_.whole += '\n' + line_directive(1 + std::count(text.begin(), token.end(), '\n'), path);
    }
    source_.whole.append(copied, text.end());
    if (!once) closed_.erase(real_path(path));
  }

 private:
  /// Returns whether the file is the user's own, or OpenCV's, for which there is a stand-in.
  bool add_included(const Path& file, const std::string& name, bool quoted) {
    if (name.starts_with("opencv2/") || name.starts_with("opencv4/")) {
      if (constexpr const char* stand_in = "kernels/sdk/opencv.hpp"; !closed_.contains(real_path(stand_in)))
        add(stand_in, embedded(stand_in));
      return true;
    }
    std::error_code missing;
    if (!quoted && !std::filesystem::is_regular_file(file, missing)) return false;
    if (source_.files.insert(real_path(file)).second && will_read_) will_read_(file);
    if (!std::filesystem::is_regular_file(file, missing)) return false;
    if (!closed_.contains(real_path(file))) add(file, text_of(file));
    return true;
  }

  KernelSource& source_;
  const std::function<void(const Path&)>& will_read_;
  std::set<Path> closed_;  ///< Those that are being read, or have said `#pragma once`.
};

/// Whether it uses one of our templates, and has none of its own by that name.
bool uses_views(const Outline& whole) {
  const auto is_view = [&](std::string_view name, std::string_view next) {
    return next == "<" && (name == "Texture" || name == "Surface" || name == "Pitched") && !whole.declares(name);
  };
  return std::ranges::adjacent_find(whole.tokens, is_view) != whole.tokens.end();
}

void find_names(KernelSource& source) {
  const Outline own(source.text);
  const Outline whole(source.whole);
  const std::vector<const Declaration*> kernels = own.kernels();
  const bool has_pixels = mentions(whole.tokens, "Rgba") && !whole.declares("Rgba");
  source.plain = !whole.kernels().empty() && !uses_views(whole) && (!kernels.empty() || !has_pixels);
  if (source.plain) return;
  std::string_view filter;
  for (const Declaration& declaration : own.declarations) {
    if (declaration.kind != Declaration::Kind::type || declaration.names.empty() ||
        (declaration.tokens[0] != "struct" && declaration.tokens[0] != "class"))
      continue;
    filter = declaration.name();
    source.filter = declaration.qualified_name();
  }
  for (const Declaration* const kernel : kernels) {
    const bool takes_filter = comma_list(kernel->parameters, true).size() == 1 &&
                              mentions(kernel->parameters, filter) && !mentions(kernel->parameters, "*") &&
                              kernel->template_parameters.empty();
    if (takes_filter || kernel == kernels.back()) source.kernels.push_back(kernel->qualified_name());
  }
}

}  // namespace

KernelSource KernelSource::read(const Path& path, const std::function<void(const Path&)>& will_read) {
  if (will_read) will_read(path);
  KernelSource source{.path = path, .text = text_of(path), .files = {real_path(path)}};
  IncludeExpander(source, will_read).add(path, source.text);
  find_names(source);
  return source;
}

std::string line_directive(long long line, const Path& path) {
  std::string literal;
  for (const unsigned char letter : path.string())
    literal += letter < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03o}", letter)
                                                               : std::string(1, static_cast<char>(letter));
  return fmt::format("#line {} \"{}\"\n", line, literal);
}

std::string included_name(std::string_view token) {
  const std::vector<std::string_view> words = directive_tokens(token);
  const std::size_t open = token.find_first_of("<\"");
  if (words.empty() || words[0] != "include" || open == std::string_view::npos) return {};
  return std::string(token.substr(open + 1, token.find_first_of(">\"", open + 1) - open - 1));
}

}  // namespace tt::rtc
