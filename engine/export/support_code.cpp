#include "engine/export/support_code.hpp"

#include <ranges>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "kernels/user/source.hpp"

namespace tt {

void SupportCode::include(const std::string& path) {
  if (!included_.insert(path).second) return;
  std::string own = fmt::format("\n// ----- {} -----\n", path);
  for (const auto part : std::views::split(embedded(path), '\n')) {
    const std::string_view line(part.begin(), part.end());
    if (line.starts_with("#include \"")) {
      include(rtc::included_name(line));
    } else if (line != "#pragma once" && !(line.empty() && own.ends_with("\n\n"))) {
      own.append(line) += '\n';
    }
  }
  text += own;
}

void SupportCode::include_filter(std::string_view type) {
  type = type.substr(0, type.find('<'));
  const std::string definition = fmt::format("\nstruct {} ", type.substr(type.rfind(':') + 1));
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("kernels/filters/") && file.bytes.find(definition) != std::string_view::npos)
      include(std::string(file.path));
  }
}

}  // namespace tt
