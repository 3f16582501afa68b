#pragma once

#include <vector>

#include "app/cli/arguments.hpp"
#include "media/image_writer.hpp"
#include "media/sources/numbered_name.hpp"
#include "media/video.hpp"

namespace tt {

/// What `apply` writes for one source: a picture, a video, a file of several pictures, or a picture for each frame.
struct Output {
  SourceSpec source;
  Path path;
  std::optional<NumberedName> numbered;
  std::optional<std::vector<long long>> series;  ///< The axes of the series, if the file gets pages, frames or a batch.
  /// Whether this is the single file that `-o` names, as opposed to one in a folder or from a pattern.
  bool named = false;
  bool replaces = false;  ///< Whether a finished result may overwrite an existing file.

  bool is_clip() const { return numbered || series || is_video_name(path); }

  /// Returns the source, with the fourth channel of an array or raw dump declared as this output needs. It may read the
  /// source's file.
  SourceSpec declared_source() const;

  /// Writes `file`, which is `path` or one of the numbered pictures, and returns the name used. An unused name is
  /// chosen if a file that must not be overwritten has appeared there since the command started.
  Path write(const Path& file, std::string_view bytes) const;
};

/// How a result is encoded in its output file.
struct Encoding {
  SaveOptions options;
  std::optional<Sample> wanted;  ///< The sample type to request from the stack, if not its default.

  /// Chooses the encoding for an output. `source` holds whatever is known about the source.
  static Encoding of(const Output& output, const Picture& source, const ImageDesc& result, const Arguments& arguments);
};

/// Whether anything exists at `path`, including a dangling symbolic link.
bool name_is_taken(const Path& path);

/// Returns the warning for a result that was written under another name because the wanted name was taken.
std::string renamed_message(const Path& wanted, const Path& written);

/// Lists the outputs of `apply`. Throws a `UsageError` if a name has no known format, and whatever `refuse_conflicts`
/// throws.
std::vector<Output> list_outputs(const Arguments& arguments);

/// Creates the output folder. It does nothing unless `-o` names a folder.
void make_output_folder(const Arguments& arguments);

}  // namespace tt
