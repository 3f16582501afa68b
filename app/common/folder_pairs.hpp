// A folder that is given as an input or a reference holds a file for each source, under the same name.
#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "media/sources/source.hpp"

namespace tt {

bool is_folder(const SourceName& name);

/// Pairs sources with the files of the same name in other folders. Each folder's listing is cached until it changes.
class FolderPairs {
 public:
  /// Returns `given` itself unless it is a folder. For a folder, it returns the file there with the source's name or,
  /// failing that, with the same stem and another extension. Throws an `Error` that names the source if there is no
  /// match or more than one.
  SourceName partner(const SourceName& given, const SourceSpec& source);

  /// Applies `partner` to each of a stack's inputs.
  std::map<std::string, SourceName> partners(std::map<std::string, SourceName> inputs, const SourceSpec& source);

  /// Throws an `Error` that names any sources with no matching file in the folder `given` and, with `both_ways`, any
  /// files there with no matching source.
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
