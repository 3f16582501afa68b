#pragma once

#include <algorithm>
#include <set>

#include "media/source.hpp"

namespace tt {

/// The screens, windows and cameras that may be captured: those that the user has named or agreed to. A preset or a
/// restored document can name any.
struct CaptureConsent {
  bool for_all = false;
  std::set<std::string> sources;

  /// Those of a source and its inputs that wait for the user's word.
  std::vector<std::string> lacking(const SourceSpec& source, const std::map<std::string, SourceName>& inputs) const {
    std::vector<std::string> names;
    const auto consider = [&](const SourceSpec& spec) {
      const std::string& name = spec.name.text;
      if (spec.captures() && !for_all && !sources.contains(name) && std::ranges::count(names, name) == 0)
        names.push_back(name);
    };
    consider(source);
    for (const auto& input : inputs) consider(SourceSpec::parse(input.second));
    return names;
  }
};

}  // namespace tt
