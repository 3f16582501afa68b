#pragma once

#include <vector>

#include "app/cli/arguments.hpp"
#include "media/image_writer.hpp"
#include "media/numbered_name.hpp"
#include "media/video.hpp"

namespace tt {

/// What `apply` writes for one source: a picture, a video, a file of several pictures, or a picture for each frame.
struct Output {
  SourceSpec source;
  Path path;
  std::optional<NumberedName> numbered;
  std::optional<std::vector<long long>> series;  ///< Its axes, if the file gets pages, frames or a batch.
  bool named = false;     ///< It is the one file that `-o` names, and not one of a folder or a pattern.
  bool replaces = false;  ///< A finished result may replace a file.

  bool is_clip() const { return numbered || series || is_video_name(path); }

  /// The source, with the fourth channel of an array or a dump declared as this output needs it. It may read the
  /// source.
  SourceSpec declared_source() const;

  /// Writes `path`, or one of the numbered pictures, and returns the name used. That is a free one if a file
  /// that may not be replaced has appeared since the start.
  Path write(const Path& file, std::string_view bytes) const;
};

/// How a result gets into its file.
struct Encoding {
  SaveOptions options;
  std::optional<Sample> wanted;  ///< Of the stack, if not its own.

  /// `source` has what is known about the source.
  static Encoding of(const Output& output, const Picture& source, const ImageDesc& result, const Arguments& arguments);
};

/// True also for a symbolic link that leads nowhere.
bool name_is_taken(const Path& path);

/// The warning for a result that found its name taken.
std::string renamed_message(const Path& wanted, const Path& written);

/// Throws a `UsageError` if a name has no known format, and all that `refuse_conflicts` throws.
std::vector<Output> list_outputs(const Arguments& arguments);

/// Does nothing unless `-o` names a folder.
void make_output_folder(const Arguments& arguments);

}  // namespace tt
