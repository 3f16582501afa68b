// Video files and cameras. FFmpeg brings over a hundred libraries, so it is in a module that the first call loads.
#pragma once

#include <memory>
#include <vector>

#include "core/files.hpp"
#include "media/image_writer.hpp"
#include "media/stream.hpp"

namespace tt {

struct VideoSettings {
  Path target;  ///< Its extension chooses the container and the codec.
  Path file;    ///< Where the bytes go.
  Path source;  ///< If there is one, a video whose clock, sound, subtitles, chapters and tags are taken over.
  double rate = 60;
  double pixel_aspect = 1;

  /// The frames cannot be had again, so the file is kept playable all along, and is kept if writing fails.
  bool live = false;
  SaveOptions saving;
};

class VideoWriter {
 public:
  virtual ~VideoWriter() = default;

  /// Takes rgb8, or rgb16 for a file of 10 bits. The first frame sets the size, the depth and the colour tags.
  virtual void write(const TimedFrame& timed) = 0;

  /// Ends the file, and says what it could not hold. Unless it is `whole`, the audio ends with the last frame.
  virtual std::vector<std::string> finish(bool whole) = 0;
};

/// A `matrix` overrides the stream's tags.
struct VideoModule {
  std::unique_ptr<FrameStream> (*open_file)(const Path& path, Decoding decoding, std::optional<YuvMatrix> matrix);

  /// Through one of libavdevice's input formats, such as "v4l2".
  std::unique_ptr<FrameStream> (*open_device)(const std::string& format, const std::string& device,
                                              const std::string& input_format, std::optional<YuvMatrix> matrix);

  std::unique_ptr<VideoWriter> (*open_writer)(const VideoSettings& settings);
};

/// Throws an `Error` if it cannot be loaded.
const VideoModule& video_module();

/// By its first bytes or, unless they are a picture's, its extension. FFmpeg is not asked.
bool is_video_file(const Path& path);

/// Whether the extension is that of a video that can be written.
bool is_video_name(const Path& path);

}  // namespace tt
