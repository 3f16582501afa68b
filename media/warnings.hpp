#pragma once

#include <cctype>
#include <set>
#include <string>
#include <vector>

namespace tt {

/// What the frames of one result have lost in being written. The first warning of each kind stands for the others.
class WarningSet {
 public:
  /// Returns those of a new kind. Two warnings that differ only in their numbers are of one kind.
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
