#include "media/sources/numbered_name.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/param.hpp"

namespace tt {

std::optional<NumberedName> NumberedName::parse(const Path& path) {
  if (std::error_code unreadable; std::filesystem::exists(path, unreadable)) return std::nullopt;
  const std::string name = path.filename().string();
  static const std::regex field("%(0[0-9]{1,2}|[1-9])?d");
  for (std::sregex_iterator found(name.begin(), name.end(), field); found != std::sregex_iterator(); ++found) {
    const std::string before = name.substr(0, found->position());
    const std::string width = found->str(1);
    const std::string after = found->suffix();
    // "50%darker" is words, and so is "a%3db" from a URL.
    const bool starts_word = !after.empty() && std::isalpha(static_cast<unsigned char>(after.front())) != 0;
    const bool is_percentage = !before.empty() && before.back() >= '0' && before.back() <= '9';
    if (starts_word && (width.empty() ? is_percentage : width.front() != '0')) continue;
    return NumberedName(path.parent_path(), before, static_cast<int>(parse_count(width).value_or(1)), after);
  }
  return std::nullopt;
}

Path NumberedName::with(long long number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::optional<long long> NumberedName::number_in(const std::string& name) const {
  if (name.size() <= before_.size() + after_.size()) return std::nullopt;
  const auto number = parse_count(name.substr(before_.size(), name.size() - before_.size() - after_.size()));
  return number && with(*number).filename() == name ? number : std::nullopt;
}

}  // namespace tt
