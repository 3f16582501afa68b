#include "app/common/folder_pairs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"

namespace tt {
namespace {

std::string stem_of(const SourceName& name) { return Path(name.text).stem().string(); }

/// "a.png has", or "a.png, b.png and 7 more have".
std::string subject_of(std::span<const std::string> names) {
  constexpr std::size_t most_named = 10;
  return fmt::format("{}{} {}", fmt::join(names.first(std::min(names.size(), most_named)), ", "),
                     names.size() > most_named ? fmt::format(" and {} more", names.size() - most_named) : "",
                     names.size() == 1 ? "has" : "have");
}

}  // namespace

bool is_folder(const SourceName& name) {
  std::error_code unreadable;
  return std::filesystem::is_directory(name.text, unreadable);
}

const FolderPairs::Listing& FolderPairs::listing_of(const SourceName& folder) {
  std::error_code unreadable;
  const auto changed = std::filesystem::last_write_time(folder.text, unreadable);
  Listing& listing = listings_[folder];
  if (listing.changed == changed && !listing.by_stem.empty()) return listing;
  listing = {changed};
  for (const SourceSpec& file : list_sources(folder)) listing.by_stem.emplace(stem_of(file.name), file.name);
  return listing;
}

SourceName FolderPairs::partner(const SourceName& given, const SourceSpec& source) {
  if (!is_folder(given)) return given;
  const auto [first, end] = listing_of(given).by_stem.equal_range(stem_of(source.name));
  if (first == end) throw Error("{} has no file of the same name in {}", source.name.text, given.text);
  const auto same = std::find_if(first, end, [&](const auto& entry) {
    return Path(entry.second.text).filename() == Path(source.name.text).filename();
  });
  if (same != end) return same->second;
  if (std::next(first) != end)
    throw Error("{} could be paired with {} or with {}", source.name.text, first->second.text,
                std::next(first)->second.text);
  return first->second;
}

std::map<std::string, SourceName> FolderPairs::partners(std::map<std::string, SourceName> inputs,
                                                        const SourceSpec& source) {
  for (auto& [name, given] : inputs) given = partner(given, source);
  return inputs;
}

void FolderPairs::refuse_unpaired(const SourceName& given, std::span<const SourceSpec> sources, bool both_ways) {
  if (!is_folder(given)) return;
  std::vector<std::string> lonely;
  std::set<SourceName> taken;
  for (const SourceSpec& source : sources) {
    listing_of(given).by_stem.contains(stem_of(source.name)) ? void(taken.insert(partner(given, source)))
                                                             : lonely.push_back(source.name.text);
  }
  if (!lonely.empty()) throw Error("{} no file of the same name in {}", subject_of(lonely), given.text);
  for (const auto& [stem, file] : listing_of(given).by_stem) {
    if (both_ways && !taken.contains(file)) lonely.push_back(file.text);
  }
  if (!lonely.empty()) throw Error("{} no source of the same name", subject_of(lonely));
}

}  // namespace tt
