#pragma once

#include <cctype>
#include <set>
#include <string>
#include <vector>

namespace tt {

/// Collects the warnings from writing the frames of one result, keeping only the first of each kind.
class WarningSet {
 public:
  /// Adds warnings, and returns those of a new kind. Warnings that differ only in their digits are of the same kind.
  std::vector<std::string> add(const std::vector<std::string>& warnings) {
    std::vector<std::string> fresh;
    for (const std::string& warning : warnings) {
      std::string kind = warning;
      std::erase_if(kind, [](unsigned char letter) { return std::isdigit(letter) != 0; });
      if (kinds_.insert(kind).second) fresh.push_back(warning);
    }
    all_.insert(all_.end(), fresh.begin(), fresh.end());
    return fresh;
  }

  const std::vector<std::string>& all() const { return all_; }

 private:
  std::set<std::string> kinds_;
  std::vector<std::string> all_;
};

}  // namespace tt
