#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/frame.hpp"
#include "media/metadata.hpp"
#include "media/parts.hpp"
#include "media/read_options.hpp"
#include "media/stream.hpp"

namespace tt {

/// One picture of a file, and what else the file says.
struct Picture {
  Frame frame;  ///< In the stored layout.
  std::string format;
  Metadata metadata;

  Parts parts = Parts::numbered(1, "picture");
  std::optional<Motion> motion;              ///< If it is the first frame of a moving source.
  std::optional<Axes> axes;                  ///< How an array's last three axes were read.
  std::optional<ArrayLayout> array;          ///< The whole of one, as it lies in its file.
  std::optional<Number> bare_four_channels;  ///< Their type, in an array or a dump that has four and no `--alpha`.
  bool complex = false;  ///< It is an array of complex numbers, of which `ReadOptions::complex` chooses a part.
  std::vector<std::string> notes;  ///< What was guessed, or left unused.
};

/// Says how an array's axes are read, with a note if that is a guess.
inline void note_axes(Picture& picture, const ArrayLayout& layout) {
  if (layout.axes.size() > 2) picture.axes = layout.likely_order();
  if (!layout.ambiguous()) return;
  const bool last = picture.axes == Axes::hwc;
  picture.notes.push_back(fmt::format("its shape ({}) was read with the channels {}; --axes {} reads it otherwise",
                                      layout.shape(), last ? "last" : "first", last ? "chw" : "hwc"));
}

/// Is told what is about to be allocated for a file, and may wait for room or throw.
using Admit = std::function<void(long long bytes)>;

}  // namespace tt
