#pragma once

#include "app/cli/headless_runner.hpp"
#include "media/image_file.hpp"

namespace tt {

/// The frames, pages or batch entries of one source, in order. It reports what the user should know about them.
class FrameReader {
 public:
  explicit FrameReader(SourceSpec source);

  const std::string& name() const { return source_.name.text; }
  const SourceSpec& source() const { return source_; }
  bool is_still() const { return !source_.moves() && count_ == 1; }

  /// Whether it is an OpenEXR file with several layers, of which `--index` chooses none.
  bool has_layers() const;
  void take_layers() { count_ = file_ ? file_->header().parts.count : 1; }
  void take_first_only();

  /// Nothing at the end. `runner` draws the scene.
  std::optional<TimedFrame> next(HeadlessRunner& runner);

  /// Whether each frame follows from the one before, as in a video.
  bool in_time() const { return stream_ && stream_->motion.in_time; }

  /// A video is read to its end for this.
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
