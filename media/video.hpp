// Video files and cameras. FFmpeg depends on over a hundred libraries, so it is linked into a module that is loaded on
// first use.
#pragma once

#include <memory>
#include <vector>

#include "core/platform/files.hpp"
#include "media/image_writer.hpp"
#include "media/stream.hpp"

namespace tt {

struct VideoSettings {
  Path target;  ///< Its extension chooses the container and the codec.
  Path file;    ///< The file that is actually written.
  Path source;  ///< An optional video whose timing, audio, subtitles, chapters and tags are carried over.
  double rate = 60;
  double pixel_aspect = 1;

  /// The frames cannot be produced again, so the file stays playable while it is written, and is kept if writing fails.
  bool live = false;
  SaveOptions saving;
};

class VideoWriter {
 public:
  virtual ~VideoWriter() = default;

  /// Encodes an rgb8 frame, or an rgb16 frame for a 10-bit file. The first frame sets the size, the bit depth and the
  /// colour tags.
  virtual void write(const TimedFrame& timed) = 0;

  /// Completes the file, and returns warnings about what it could not hold. Unless `whole` is true, the audio is cut at
  /// the last frame.
  virtual std::vector<std::string> finish(bool whole) = 0;
};

/// The entry points of the FFmpeg module. A `matrix` argument overrides the YUV matrix in the stream's tags.
struct VideoModule {
  std::unique_ptr<FrameStream> (*open_file)(const Path& path, Decoding decoding, std::optional<YuvMatrix> matrix);

  /// Opens a device with one of libavdevice's input formats, such as "v4l2".
  std::unique_ptr<FrameStream> (*open_device)(const std::string& format, const std::string& device,
                                              const std::string& input_format, std::optional<YuvMatrix> matrix);

  std::unique_ptr<VideoWriter> (*open_writer)(const VideoSettings& settings);
};

/// Returns the FFmpeg module, loading it on first use. Throws an `Error` if it cannot be loaded.
const VideoModule& video_module();

/// Whether a file is a video, judging by its first bytes or, unless those are an image's, its extension. FFmpeg is not
/// loaded.
bool is_video_file(const Path& path);

/// Whether the extension is that of a video format that can be written.
bool is_video_name(const Path& path);

}  // namespace tt
