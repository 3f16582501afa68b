#pragma once

#include <exception>

#include "app/session/document/document.hpp"
#include "app/session/evaluation/run_inputs.hpp"
#include "engine/export/export.hpp"
#include "engine/mode.hpp"
#include "media/image_writer.hpp"

namespace tt {

/// One save or screenshot, from when it is asked for until it is written. Its pixels and its name arrive in either
/// order. Until it has a name, whatever asks for one owns it, so closing that dialog cancels it.
struct SaveJob {
  enum class Content : std::uint8_t { picture, preset, workspace, cuda };

  Document document;  ///< As it was when the save was asked for.
  Content content = Content::picture;

  Frame frame;  ///< Empty until the pixels have been read back.
  Metadata metadata;
  ColourPolicy colour = ColourPolicy::automatic;

  /// For a file that needs the stack to run again, in another way than the window's.
  RunInputs inputs;
  std::optional<Number> bare_four_channels;  ///< As in `Picture`.
  Mode mode = Mode::cpu;

  std::vector<ExportedImage> exported;  ///< What the stack reads, for a CUDA file.

  std::exception_ptr failure;  ///< Why there will be no pixels, if so.

  Path path;
  bool replaces = false;  ///< Otherwise a file of that name stays, and this one takes a free name.
  bool offered = false;   ///< To the host, once it has been written.

  /// The pixels that such a file gets: `frame`, unless it needs alpha declared or values that are not rounded.
  Frame frame_for(FileType type) const;

  bool ready() const { return content != Content::picture || frame.owner || failure; }
};

}  // namespace tt
