// The caller's batches of images, and the strided views through which generated kernels access them.
#pragma once

#include <string>
#include <vector>

#include "core/pixels/array_layout.hpp"
#include "engine/graph/graph.hpp"

namespace tt {

struct Batch {
  Frame first;
  std::vector<ArrayAxis> axes;  ///< The batch axes, which precede an image's own axes.
  /// The channel axis, if there are more than four channels. `first` is then the first channel.
  ArrayAxis many_channels;

  /// Describes the array whose first element is at `data`.
  static Batch of(const ArrayLayout& layout, unsigned char* data);

  long long entries() const;
  long long channels() const { return many_channels.size > 1 ? many_channels.size : first.desc.format.channels; }
  Frame entry(long long number) const;

  /// Reinterprets the channels as greyscale images along a new batch axis of size `count`. A single channel is
  /// broadcast. Returns nothing if the channel count is neither 1 nor `count`, or if the channels are not evenly
  /// spaced.
  std::optional<Batch> as_gray(long long count) const;

  /// Returns how the memory of `result` aliases this batch's.
  Overlap overlap_with(const Batch& result) const;

  /// Returns the layout that a generated kernel is specialised for, and the view that it is passed. The batch must have
  /// at most two batch axes, and must not be YUV.
  std::pair<Layout, ImageView> strided_view() const;
};

struct NamedBatch {
  std::string name;
  Batch batch;
  bool dynamic = true;  ///< False for a single constant image, which is uploaded only once.
};

/// A stack's images: the source, then the named inputs, then the result.
using Batches = std::vector<NamedBatch>;

/// Broadcasts single images to the source's batch axes, with strides of 0, and merges adjacent axes that are contiguous
/// in all images. Throws a `UsageError` for an image with a different batch shape.
void broadcast(Batches& all);

}  // namespace tt
