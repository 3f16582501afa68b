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
    NumberedName numbered;
    numbered.folder_ = path.parent_path();
    numbered.before_ = name.substr(0, at);
    numbered.after_ = name.substr(at + (padded ? 4 : 2));
    numbered.digits_ = padded ? field[2] - '0' : 1;
    return numbered;
  }
  return std::nullopt;
}

Path NumberedName::with(long long number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

bool NumberedName::matches(const std::string& name) const {
  if (name.size() <= before_.size() + after_.size()) return false;
  const auto number = parse_count(name.substr(before_.size(), name.size() - before_.size() - after_.size()));
  return number && with(*number).filename() == name;
}

}  // namespace tt
