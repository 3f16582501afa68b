#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "core/pixels/frame.hpp"
#include "media/metadata/metadata.hpp"

namespace tt {

/// The tolerance within which two timestamps count as equal. Timestamps are in seconds from a source's first frame.
inline constexpr double same_time = 1e-6;

/// The default frame rate, in frames a second, for images that have none of their own.
inline constexpr double usual_rate = 25;

struct TimedFrame {
  Frame frame;
  double time = 0;
  double duration = 0;                       ///< The time until the next frame. For a live source it is an estimate.
  long long missing = 0;                     ///< How many frames just before this one could not be read.
  std::shared_ptr<const Metadata> metadata;  ///< Set if the frame is a separate file or page.
};

/// The properties of a video, an image sequence or a live source.
struct Motion {
  std::string format;
  bool live = false;    ///< The source has no end, and cannot seek.
  double duration = 0;  ///< In seconds, or 0 if it is not known.
  double rate = 0;      ///< The average frame rate, in frames a second.
  double pixel_aspect = 1;
  bool in_time = true;  ///< False if the frames are pages or batch entries, with no temporal relation.
  bool on_gpu = false;  ///< The video is decoded by NVDEC.
};

/// With `on_gpu`, a video that NVDEC supports is decoded on the GPU, and its frames stay in device memory.
enum class Decoding : std::uint8_t { software, on_gpu };

/// Reads a source's frames in order. Frames in host memory have the stored (interleaved) layout. Only one thread may
/// use a stream at a time.
class FrameStream {
 public:
  virtual ~FrameStream() = default;

  /// Returns the next frame, or the newest frame of a live source. Returns nothing at the end. `stop` cancels the wait
  /// for a frame.
  std::optional<TimedFrame> next(const std::stop_token& stop = {}) {
    std::optional<TimedFrame> timed = read(stop);
    if (timed) timed->frame.content = new_content_id();  // The video module has its own id counter.
    if (timed && encoding) timed->frame.desc.colour = *encoding;
    return timed;
  }

  /// Whether a live source has a frame available, so that `next` would not block.
  virtual bool ready() { return true; }

  /// Makes `next` return the frame that is displayed at `time`, or the first or last frame if `time` is out of range.
  virtual void seek(double /*time*/, const std::stop_token& /*stop*/) {}

  Motion motion;
  std::string profile;             ///< A video's ICC profile.
  std::optional<Colour> encoding;  ///< Overrides the frames' own colour encoding.
  std::string read_error;          ///< Where and why frames were corrupt or missing, if any were.

 private:
  virtual std::optional<TimedFrame> read(const std::stop_token& stop) = 0;
};

}  // namespace tt
