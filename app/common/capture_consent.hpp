#pragma once

#include <algorithm>
#include <set>

#include "media/sources/source.hpp"

namespace tt {

/// The screens, windows and cameras that may be captured: those that the user has named or agreed to. Consent is needed
/// because a preset or a restored document can name any of them.
struct CaptureConsent {
  bool for_all = false;
  std::set<std::string> sources;

  /// Returns the capture sources, among a source and its inputs, that still need the user's consent.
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
