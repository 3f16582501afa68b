// Writes image files. The format is chosen by the extension.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/pixels/frame.hpp"
#include "core/platform/files.hpp"
#include "media/bytes.hpp"
#include "media/metadata/metadata.hpp"
#include "media/nvjpeg/encoder.hpp"
#include "media/warnings.hpp"

namespace tt {

enum class FileType : std::uint8_t { png, jpeg, tiff, exr, webp, pfm, npy, flo, avif, jxl };

/// Returns the file type for the path's extension, or nothing if that format cannot be written.
std::optional<FileType> writable_type(const Path& path);

/// Returns the file type for the path's extension. Throws a `UsageError` if that format cannot be written, or cannot
/// hold `depth`.
FileType file_type_for(const Path& path, std::optional<Sample> depth = {});

/// Returns the sample type that a file uses for an image of `sample`: the same type, or the nearest that the format
/// supports.
Sample sample_in_file(FileType type, Sample sample);

inline bool holds_only_floats(FileType type) { return is_float(sample_in_file(type, Sample::u8)); }

enum class ColourPolicy : std::uint8_t {
  automatic,
  from_video,  ///< Like `automatic`, but an HDR frame is tone-mapped if it is saved with integer samples.
  keep,        ///< Values are converted only where the format cannot describe them.
  srgb,
};

struct SaveOptions {
  std::optional<Sample> depth;  ///< Overrides the frame's own sample type.
  std::string preset;           ///< A preset to embed, if the file is a PNG.
  ColourPolicy colour = ColourPolicy::automatic;
  Metadata metadata;  ///< The source's metadata.
  MetadataPolicy metadata_policy = MetadataPolicy::usual;

  /// If this file and the output are both OpenEXR, the frame replaces this file's first layer, and its other layers are
  /// copied.
  Path layers_from;
};

struct Encoded {
  std::string bytes;
  std::vector<std::string> warnings;  ///< Warnings about what the file could not hold.
};

/// Whether the encoder converts values before quantising them, and so should be given floats. An unset `type` means a
/// video.
bool encoder_converts(std::optional<FileType> type, const ImageDesc& desc, const SaveOptions& options);

/// Encodes an image. The file is tagged with the frame's colour encoding, or else the values are converted.
/// docs/colour.md has the rules.
Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options = {});

/// Whether such an image goes into a file of this type with no conversion.
bool is_stored_unchanged(FileType type, const ImageDesc& desc, const SaveOptions& options);

/// Encodes an image on the GPU as a JPEG. It must be one that `is_stored_unchanged`.
Encoded encode_image(GpuJpeg& image, const SaveOptions& options);

class SeriesEncoder;

/// Writes the pages of a TIFF, the entries of an array, or the frames of an animated PNG or WebP.
class SeriesWriter {
 public:
  /// Writes images to `file` as they are added. Error messages name `target`. `shape` gives the batch dimensions.
  SeriesWriter(const Path& file, const Path& target, const std::vector<long long>& shape);
  SeriesWriter(const SeriesWriter&) = delete;
  SeriesWriter& operator=(const SeriesWriter&) = delete;
  ~SeriesWriter();

  void add(const Frame& frame, double duration, const SaveOptions& options);

  /// Completes the file, and returns warnings about what it could not hold.
  std::vector<std::string> finish();

 private:
  FileType type_;
  ByteSink file_;
  std::unique_ptr<SeriesEncoder> encoder_;
  WarningSet warnings_;
};

/// Converts a frame to a colour encoding that a video can be tagged with. The result is rgb8, or rgb16 for `u16` and
/// HDR.
Frame to_video_colours(const Frame& frame, const SaveOptions& options, std::vector<std::string>& warnings);

}  // namespace tt
