#pragma once

#include <set>
#include <string>
#include <string_view>

namespace tt {

/// Those of the embedded headers that an exported file needs, each after all that it includes.
class SupportCode {
 public:
  void include(const std::string& path);

  /// The header of a filter or a part, such as "tt::Exposure".
  void include_filter(std::string_view type);

  std::string text;

 private:
  std::set<std::string> included_;
};

}  // namespace tt
