#include "engine/runtime/cache.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

long long bytes_of(const Image& image) { return image.view.pitch * image.view.desc.height; }

}  // namespace

bool Cache::contains(ContentId key) const { return std::ranges::count(entries_, key, &Entry::key) > 0; }

std::shared_ptr<Image> Cache::get(ContentId key) {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  if (found == entries_.end()) throw Error("a plan was run after the cache had dropped one of its images");
  entries_.splice(entries_.begin(), entries_, found);
  return found->image;
}

void Cache::put(ContentId key, std::shared_ptr<Image> image) {
  if (bytes_of(*image) > budget_ || contains(key)) return;
  entries_.push_front({key, std::move(image)});
  while (bytes() > budget_ || entries_.size() > most_entries) entries_.pop_back();
  ++revision_;
}

void Cache::clear() {
  entries_.clear();
  ++revision_;
}

long long Cache::bytes() const {
  long long sum = 0;
  for (const Entry& entry : entries_) sum += bytes_of(*entry.image);
  return sum;
}

}  // namespace tt
