#pragma once

#include "app/cli/headless_runner.hpp"
#include "media/image_file.hpp"

namespace tt {

/// Reads the frames, pages or batch items of one source in order, and reports any notices about them to the user.
class FrameReader {
 public:
  explicit FrameReader(SourceSpec source);

  const std::string& name() const { return source_.name.text; }
  const SourceSpec& source() const { return source_; }
  bool is_still() const { return !source_.is_time_varying() && count_ == 1; }

  /// Whether the source is an OpenEXR file with several layers, and `--index` does not select one.
  bool has_layers() const;
  void take_layers() { count_ = file_ ? file_->header().parts.count : 1; }
  void take_first_only();

  /// Returns the next frame, or nothing at the end. `runner` renders the scene if that is the source.
  std::optional<TimedFrame> next(HeadlessRunner& runner);

  /// Whether the frames form a time sequence, as in a video.
  bool in_time() const { return stream_ && stream_->motion.in_time; }

  /// Returns the number of frames. A video is read to its end to count them.
  long long length(HeadlessRunner& runner);

 private:
  void open_both_parts();
  Frame next_part(HeadlessRunner& runner);

  SourceSpec source_;
  std::optional<PictureFile> imaginary_;
  std::optional<PictureFile> file_;
  std::unique_ptr<FrameStream> stream_;
  long long count_ = 1;
  long long taken_ = 0;
  bool first_only_ = false;
};

}  // namespace tt
