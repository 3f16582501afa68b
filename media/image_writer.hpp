// Writing pictures. A format is known by extension.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/frame.hpp"
#include "media/bytes.hpp"
#include "media/metadata.hpp"
#include "media/warnings.hpp"

namespace tt {

enum class FileType : std::uint8_t { png, jpeg, tiff, exr, webp, pfm, npy, flo, avif, jxl };

/// Nothing for an extension that is not written.
std::optional<FileType> writable_type(const Path& path);

/// Throws a `UsageError` for an extension that is not written, or whose format cannot hold `depth`.
FileType file_type_for(const Path& path, std::optional<Sample> depth = {});

/// The sample type in which a file holds an image of `sample`: that, or the nearest that it has.
Sample sample_in_file(FileType type, Sample sample);

inline bool holds_only_floats(FileType type) { return is_float(sample_in_file(type, Sample::u8)); }

enum class ColourPolicy : std::uint8_t {
  automatic,
  from_video,  ///< The same, but a frame of HDR is tone-mapped for a picture of integers.
  keep,        ///< Values are converted only where the format cannot describe them.
  srgb,
};

struct SaveOptions {
  std::optional<Sample> depth;  ///< Stands for the frame's own sample type.
  std::string preset;           ///< Kept inside a PNG.
  ColourPolicy colour = ColourPolicy::automatic;
  Metadata metadata;  ///< The source's.
  MetadataPolicy metadata_policy = MetadataPolicy::usual;

  /// If both are OpenEXR, the frame takes the place of the first layer of this file, whose others pass through.
  Path layers_from;
};

struct Encoded {
  std::string bytes;
  std::vector<std::string> warnings;  ///< What the file could not hold.
};

/// Whether the encoder changes values before it rounds them, and so should be given floats. With no type, for a video.
bool encoder_converts(std::optional<FileType> type, const ImageDesc& desc, const SaveOptions& options);

/// The file is tagged truly, or else its values are converted. docs/colour.md has the rules.
Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options = {});

class SeriesEncoder;

/// Writes the pages of a TIFF, the entries of an array, or the frames of an animated PNG or WebP.
class SeriesWriter {
 public:
  /// The pictures go into `file` as they come. Errors name `target`. `shape` is the axes of the series.
  SeriesWriter(const Path& file, const Path& target, const std::vector<long long>& shape);
  SeriesWriter(const SeriesWriter&) = delete;
  SeriesWriter& operator=(const SeriesWriter&) = delete;
  ~SeriesWriter();

  void add(const Frame& frame, double duration, const SaveOptions& options);

  /// Says what the file could not hold.
  std::vector<std::string> finish();

 private:
  FileType type_;
  ByteSink file_;
  std::unique_ptr<SeriesEncoder> encoder_;
  WarningSet warnings_;
};

/// In rgb8, or rgb16 for `u16` and HDR, and in an encoding that a video can be tagged with.
Frame to_video_colours(const Frame& frame, const SaveOptions& options, std::vector<std::string>& warnings);

}  // namespace tt
