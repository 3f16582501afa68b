#include "media/numbered_name.hpp"

#include <fmt/format.h>

#include "core/param.hpp"

namespace tt {

std::optional<NumberedName> NumberedName::parse(const Path& path) {
  if (std::error_code unreadable; std::filesystem::exists(path, unreadable)) return std::nullopt;
  const std::string name = path.filename().string();
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::string field = name.substr(at, 4);
    const bool padded = field.size() == 4 && field[1] == '0' && field[2] >= '0' && field[2] <= '9' && field[3] == 'd';
    if (!padded && !field.starts_with("%d")) continue;
    return NumberedName(path.parent_path(), name.substr(0, at), padded ? field[2] - '0' : 1,
                        name.substr(at + (padded ? 4 : 2)));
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
