#pragma once

#include <set>
#include <vector>

#include "app/cli/arguments.hpp"
#include "media/image_writer.hpp"
#include "media/numbered_name.hpp"
#include "media/video.hpp"

namespace tt {

/// What `apply` writes for one source: a picture, a video, or a picture for each frame.
struct Output {
  SourceSpec source;
  Path path;
  std::optional<NumberedName> numbered;

  bool is_clip() const { return numbered || is_video_name(path); }
};

/// How a result gets into a picture file.
struct Encoding {
  FileType type;
  Sample depth;
  std::optional<Sample> wanted;  ///< Of the stack, if not its own.

  static Encoding of(const Path& path, const ImageDesc& result, std::optional<Sample> depth);
};

/// The real paths of the sources and the inputs.
std::set<Path> files_read(const Arguments& arguments);

/// Throws a `UsageError` if a name has no known format, is used twice, or is that of a file to be read.
std::vector<Output> list_outputs(const Arguments& arguments);

/// Does nothing unless `-o` names a folder.
void make_output_folder(const Arguments& arguments);

}  // namespace tt
