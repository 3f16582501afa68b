// A caller's arrays of pictures, and how generated kernels see them.
#pragma once

#include <string>
#include <vector>

#include "core/array_layout.hpp"
#include "engine/graph/graph.hpp"

namespace tt {

struct Batch {
  Frame first;
  std::vector<ArrayAxis> axes;  ///< Those before a picture's own.
  ArrayAxis many_channels;      ///< If there are more than a frame can have. `first` is then the first of them.

  /// Of an array whose first element is at `data`.
  static Batch of(const ArrayLayout& layout, unsigned char* data);

  long long entries() const;
  long long channels() const { return many_channels.size > 1 ? many_channels.size : first.desc.format.channels; }
  Frame entry(long long number) const;

  /// The same samples as grey pictures, with one more axis of that size. One channel serves as all. Nothing if its
  /// channels are not that many, or not evenly spaced.
  std::optional<Batch> as_gray(long long count) const;

  /// How the memory of a result lies over this.
  Overlap overlap_with(const Batch& result) const;

  /// What a generated kernel is specialised to, and what it is given. There must be at most two axes, and no YUV.
  std::pair<Layout, ImageView> strided_view() const;
};

struct NamedBatch {
  std::string name;
  Batch batch;
  bool moving = true;  ///< Otherwise it is one picture that never changes, and is uploaded once.
};

/// A stack's images: the source, then the named inputs, then the result.
using Batches = std::vector<NamedBatch>;

/// Gives every image the source's axes, along which one picture then has no stride, and joins those axes that are one
/// run in all of them. Throws a `UsageError` for an image with other axes.
void broadcast(Batches& all);

}  // namespace tt
