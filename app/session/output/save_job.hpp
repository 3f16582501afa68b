#pragma once

#include <exception>

#include "app/session/document/document.hpp"
#include "app/session/evaluation/run_inputs.hpp"
#include "engine/export/export.hpp"
#include "engine/mode.hpp"
#include "media/image_writer.hpp"

namespace tt {

/// One save or screenshot, from the request until the file is written. Its pixels and its file name may arrive in
/// either order. Until it has a name, the dialog that asks for one owns the job, so closing that dialog cancels it.
struct SaveJob {
  enum class Content : std::uint8_t { picture, preset, workspace, cuda };

  Document document;  ///< The document as it was when the save was requested.
  Content content = Content::picture;

  Frame frame;  ///< Empty until the pixels have been read back.
  Metadata metadata;
  ColourPolicy colour = ColourPolicy::automatic;

  /// The stack's inputs, for a file that needs the stack to run again with different settings from the window's.
  RunInputs inputs;
  std::optional<Number> bare_four_channels;  ///< See `Picture::bare_four_channels`.
  Mode mode = Mode::cpu;

  std::vector<ExportedImage> exported;  ///< The images that the stack reads, for a CUDA export.

  std::exception_ptr failure;  ///< Set to the cause if the pixels will never arrive.

  Path path;
  bool replaces = false;  ///< Whether an existing file is overwritten. If not, it is kept and an unused name is chosen.
  bool offered = false;   ///< Whether the written file is passed to `Host::offer`.

  /// Returns the pixels to write to a file of this type. That is `frame`, unless the type needs the fourth channel
  /// declared as alpha or needs unrounded values.
  Frame frame_for(FileType type) const;

  bool ready() const { return content != Content::picture || frame.owner || failure; }
};

}  // namespace tt
