#pragma once

#include <set>
#include <string>
#include <string_view>

namespace tt {

/// Collects the embedded headers that an exported file needs, each after its dependencies.
class SupportCode {
 public:
  void include(const std::string& path);

  /// Adds the header that defines a filter or a part of one, such as "tt::Exposure".
  void include_filter(std::string_view type);

  std::string text;

 private:
  std::set<std::string> included_;
};

}  // namespace tt
