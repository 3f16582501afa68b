#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "core/frame.hpp"
#include "media/metadata.hpp"

namespace tt {

/// Times are seconds from a source's first frame. Two that are this close are the same.
inline constexpr double same_time = 1e-6;

/// Frames a second, for pictures that have no rate of their own.
inline constexpr double usual_rate = 25;

struct TimedFrame {
  Frame frame;
  double time = 0;
  double duration = 0;                       ///< Until the next one. For a live source it is a guess.
  long long missing = 0;                     ///< How many frames just before this one could not be read.
  std::shared_ptr<const Metadata> metadata;  ///< Set if the frame is a file or a page of its own.
};

/// What a moving source is like.
struct Motion {
  std::string format;
  bool live = false;    ///< It has no end, and no past to go back to.
  double duration = 0;  ///< 0 if it is not known.
  double rate = 0;      ///< Frames a second, on average.
  double pixel_aspect = 1;
  bool in_time = true;  ///< Otherwise its frames are pages or batch entries, which do not follow from each other.
  bool on_gpu = false;  ///< NVDEC decodes it.
};

/// With `on_gpu`, the frames of a video that NVDEC can decode stay there.
enum class Decoding : std::uint8_t { software, on_gpu };

/// A source's frames. Those in host memory have the stored layout. One thread uses it at a time.
class FrameStream {
 public:
  virtual ~FrameStream() = default;

  /// The next frame or, of a live source, the newest. Nothing at the end. `stop` ends the wait for one.
  std::optional<TimedFrame> next(const std::stop_token& stop = {}) {
    std::optional<TimedFrame> timed = read(stop);
    if (timed) timed->frame.content = new_content_id();  // The video module counts its own.
    if (timed && encoding) timed->frame.desc.colour = *encoding;
    return timed;
  }

  /// Whether a live source has a frame that `next` would not have to wait for.
  virtual bool ready() { return true; }

  /// Makes `next` give the frame that is shown at `time`: the first or last one, if it lies outside.
  virtual void seek(double /*time*/, const std::stop_token& /*stop*/) {}

  Motion motion;
  std::string profile;             ///< A video's ICC profile.
  std::optional<Colour> encoding;  ///< Takes the place of its frames' own.
  std::string read_error;          ///< Where and why frames were damaged or missing, if any have.

 private:
  virtual std::optional<TimedFrame> read(const std::stop_token& stop) = 0;
};

}  // namespace tt
