#include "kernels/user/source.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt::rtc {
namespace {

constexpr std::uintmax_t max_size = 1 << 22;

bool is_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80; }

/// The length of a text literal, or of a preprocessor line, that ends at an unescaped `end`.
std::size_t length_until(std::string_view text, char end) {
  std::size_t i = 1;
  while (i < text.size() && text[i] != end && text[i] != '\n')
    i += text.substr(i).starts_with("\\\r\n") ? 3 : 1 + static_cast<int>(text[i] == '\\');
  return std::min(i + 1, text.size());
}

/// Words, literals, whole preprocessor lines and single marks. Comments and space are left out.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const auto through = [&](std::string_view end) {
      return std::min(text.find(end, 2), text.size() - end.size()) + end.size();
    };
    const bool number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    const auto goes_on = [&](char letter) { return is_word(letter) || (number && letter == '\''); };
    std::size_t length = std::max<std::size_t>(std::ranges::find_if_not(text, goes_on) - text.begin(), 1);
    const bool comment = text.starts_with("//") || text.starts_with("/*");
    if (comment) length = through(text[1] == '/' ? "\n" : "*/");
    if (text[0] == '"' || text[0] == '\'') length = length_until(text, text[0]);
    if (text[0] == '#') length = std::min(length_until(text, '\n'), text.find("/*"));
    if (!comment && std::isspace(static_cast<unsigned char>(text[0])) == 0) tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

std::string text_of(const Path& path) {
  if (std::error_code unknown;
      std::filesystem::exists(path, unknown) && std::filesystem::file_size(path, unknown) > max_size)
    throw Error("{} is no kernel file: that is a regular file of at most {} MiB", path.string(), max_size >> 20);
  std::string text = read_file(path);
  if (text.find('\0') != std::string::npos) throw Error("{} is not text in UTF-8; save it as that", path.string());
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

void read_includes(const Path& path, std::string_view text, std::set<Path>& seen, std::string& all,
                   const std::function<void(const Path&)>& will_read) {
  for (const std::string_view token : tokens_of(text)) {
    const auto parts = token.starts_with('#') ? split(token, "\"") : std::vector<std::string>();
    if (parts.size() < 2 || split(parts[0], "# \t") != std::vector<std::string>{"include"}) continue;
    const Path file = path.parent_path() / parts[1];
    if (!seen.insert(real_path(file)).second) continue;
    if (will_read) will_read(file);
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) continue;
    const std::string included = text_of(file);
    all += fmt::format("{}\n{}\n", included.size(), included);
    read_includes(file, included, seen, all, will_read);
  }
}

/// The first word that is called and is no attribute, such as `__launch_bounds__`.
std::string_view function_after(std::span<const std::string_view> tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i + 1] == "(" && is_word(tokens[i][0]) && !tokens[i].starts_with("__")) return tokens[i];
  }
  return {};
}

/// Leaves out what lies under `#if 0`.
std::vector<std::string_view> live_tokens(std::string_view text) {
  std::vector<std::string_view> live;
  int dead_depth = 0;
  for (const std::string_view token : tokens_of(text)) {
    std::vector<std::string> words = token.starts_with('#') ? split(token, "# \t\r\n/") : std::vector<std::string>();
    words.resize(2);
    if (words[0].starts_with("if") && (dead_depth > 0 || words[1] == "0")) ++dead_depth;
    if ((dead_depth > 0 && words[0] == "endif") || (dead_depth == 1 && words[0].starts_with("el"))) --dead_depth;
    if (dead_depth == 0) live.push_back(token);
  }
  return live;
}

/// Only what stands directly in the file, or in its namespaces, counts.
void find_names(KernelSource& source) {
  const std::vector<std::string_view> tokens = live_tokens(source.text);
  std::vector<std::string> scopes{"::"};  // A qualifier for each open brace, which is empty inside code.
  std::size_t statement = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string scope = scopes.back();
    const auto head = std::span(tokens).subspan(statement, i - statement);
    if (tokens[i] == "__global__" && !scope.empty())
      source.kernel = scope + std::string(function_after(std::span(tokens).subspan(i)));
    if (tokens[i] == "{") {
      const bool opens_namespace = !scope.empty() && !head.empty() && head[0] == "namespace";
      scopes.emplace_back(
          opens_namespace ? fmt::format("{}{}{}", scope, fmt::join(head.subspan(1), ""), head.size() > 1 ? "::" : "")
                          : "");
      if (!scope.empty() && head.size() > 1 && (head[0] == "struct" || head[0] == "class"))
        source.filter = scope + std::string(head[1]);
    }
    if (tokens[i] == "}" && scopes.size() > 1) scopes.pop_back();
    if (tokens[i].find_first_of("{};#") == 0) statement = i + 1;
  }
}

}  // namespace

KernelSource KernelSource::read(const Path& path, const std::function<void(const Path&)>& will_read) {
  if (will_read) will_read(path);
  KernelSource source{path, text_of(path)};
  std::set seen{real_path(path)};
  read_includes(path, source.text, seen, source.included, will_read);
  find_names(source);
  return source;
}

}  // namespace tt::rtc
