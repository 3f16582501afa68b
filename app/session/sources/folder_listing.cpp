#include "app/session/sources/folder_listing.hpp"

#include <algorithm>

#include "media/sources/source.hpp"

namespace tt {

FolderListing FolderListing::of(const Path& folder) {
  FolderListing listing{folder, real_path(folder)};
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(listing.absolute, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (listing.entries.size() == max_entries) {
      listing.error = fmt::format("Only {} of its entries are listed. Type the name of any other.", max_entries);
      break;
    }
    std::error_code dangling;
    listing.entries.push_back({entry->path().filename().string(), entry->is_directory(dangling)});
  }
  if (failure) listing.error = fmt::format("This folder cannot be read: {}.", failure.message());
  std::ranges::sort(listing.entries, [](const Entry& a, const Entry& b) {
    return a.is_folder != b.is_folder ? a.is_folder : naturally_less(a.name, b.name);
  });
  return listing;
}

}  // namespace tt
