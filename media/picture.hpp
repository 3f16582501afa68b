#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/pixels/frame.hpp"
#include "media/metadata/metadata.hpp"
#include "media/parts.hpp"
#include "media/read_options.hpp"
#include "media/stream.hpp"

namespace tt {

/// One decoded image of a file, with the file's metadata.
struct Picture {
  Frame frame;  ///< The pixels, in the stored (interleaved) layout unless they are in device memory.
  std::string format;
  Metadata metadata;

  Parts parts = Parts::numbered(1, "picture");
  std::optional<Motion> motion;      ///< Set if this is the first frame of a video or another stream.
  std::optional<Axes> axes;          ///< How an array's last three axes were read.
  std::optional<ArrayLayout> array;  ///< For an array, the layout of the whole array in its file.
  /// The element type, if this is a four-channel array or raw dump with no `--alpha`.
  std::optional<Number> bare_four_channels;
  bool complex = false;  ///< The array has complex numbers. `ReadOptions::complex` selects the part that is read.
  std::vector<std::string> notes;  ///< Notes for the user about what was guessed or ignored.
};

/// Records in `picture` how an array's axes are interpreted, and adds a note if that is a guess.
inline void note_axes(Picture& picture, const ArrayLayout& layout) {
  if (layout.axes.size() > 2) picture.axes = layout.likely_order();
  if (!layout.ambiguous()) return;
  const bool last = picture.axes == Axes::hwc;
  picture.notes.push_back(fmt::format("its shape ({}) was read with the channels {}; --axes {} reads it otherwise",
                                      layout.shape(), last ? "last" : "first", last ? "chw" : "hwc"));
}

class GpuJpegDecoder;

/// Lets the caller of a decoder control its memory. All members are optional.
struct DecoderMemory {
  /// Receives the bytes about to be allocated for a file. It may block until memory is available, or throw.
  std::function<void(long long bytes)> admit;
  /// Replaces `Frame::allocate` for the pixels.
  std::function<Frame(const ImageDesc& desc)> allocate;
  /// Decodes the JPEGs that it can into device memory.
  GpuJpegDecoder* gpu_jpegs = nullptr;
};

}  // namespace tt
