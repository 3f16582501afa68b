// A folder that is given as an input or a reference holds a file for each source, under the same name.
#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "media/source.hpp"

namespace tt {

bool is_folder(const SourceName& name);

/// Lists each folder once, and again when it has changed.
class FolderPairs {
 public:
  /// `given` itself, unless it is a folder. Then it is the file there with the source's name or, failing that, with
  /// that name and another extension. Throws an `Error` that names the source if there is none, or several.
  SourceName partner(const SourceName& given, const SourceSpec& source);

  /// The same for each of a stack's inputs.
  std::map<std::string, SourceName> partners(std::map<std::string, SourceName> inputs, const SourceSpec& source);

  /// Throws an `Error` that names the sources without a partner in `given` and, with `both_ways`, its files without a
  /// source.
  void refuse_unpaired(const SourceName& given, std::span<const SourceSpec> sources, bool both_ways);

 private:
  struct Listing {
    std::filesystem::file_time_type changed;
    std::multimap<std::string, SourceName> by_stem;
  };
  const Listing& listing_of(const SourceName& folder);

  std::map<SourceName, Listing> listings_;
};

}  // namespace tt
