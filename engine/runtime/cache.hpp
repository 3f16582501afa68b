#pragma once

#include <list>
#include <memory>

#include "kernels/backend.hpp"

namespace tt {

/// A least-recently-used (LRU) cache of stage results, limited to a budget in bytes.
class Cache {
 public:
  /// The entry count is limited too: millions of small images would fit the budget, and each owns CUDA objects.
  static constexpr std::size_t most_entries = 32;

  explicit Cache(long long budget) : budget_(budget) {}

  bool contains(ContentId key) const;

  /// Throws if there is no such image.
  std::shared_ptr<Image> get(ContentId key);

  void put(ContentId key, std::shared_ptr<Image> image);
  void clear();
  long long bytes() const;

  /// Changes whenever the set of keys does.
  std::uint64_t revision() const { return revision_; }

 private:
  struct Entry {
    ContentId key;
    std::shared_ptr<Image> image;
  };
  std::list<Entry> entries_;  ///< The most recently used is first.
  long long budget_;
  std::uint64_t revision_ = 0;
};

}  // namespace tt
