// What a session needs of the place where it is shown. The host also keeps a GL context current on the session's
// thread.
#pragma once

#include <stop_token>
#include <thread>

#include "app/session/document/settings.hpp"
#include "app/session/evaluation/thumbnails.hpp"
#include "app/session/output/shot_reader.hpp"

namespace tt {

constexpr Size usual_window_size{1440, 860};

enum class Tone : std::uint8_t { news, error, lasting_error };

/// What the UI has laid out for the coming frame, in framebuffer pixels.
struct Viewport {
  Size window;
  Area picture_area;
  int caption_height = 0;
  double line_scale = 1;               ///< The screen's density.
  std::map<int, WantedPixels> wanted;  ///< By pane.
  Thumbnails::Wanted thumbnails;
  Panels panels;
  bool hidden = false;  ///< Nobody can see it, as when it is minimised.
};

/// All but the clock have a default, so that a test overrides only what it looks at.
class Host {
 public:
  virtual ~Host() = default;

  /// Seconds, from any start.
  virtual double now() const = 0;

  /// Ends the host's wait for the session's next deadline. Any thread may call it.
  virtual void wake() {}

  /// For at most that long, or until `wake`, while the session finishes its files.
  virtual void wait(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

  virtual void notify(const std::string& /*text*/, Tone /*tone*/) {}

  /// Asks through a dialog of the system's, and waits. It is called on another thread. If it gives nothing, there is no
  /// such dialog, and `prompt_for_path` is called, which answers with a `request::UsePath`.
  virtual std::optional<DialogAnswer> ask_for_path(const PathUse& /*use*/, const std::stop_token& /*stop*/) {
    return std::nullopt;
  }
  virtual void prompt_for_path(const PathUse& /*use*/) {}

  /// A screenshot or a recording has been written, which a user at another machine wants there.
  virtual void offer(const Path& /*file*/) {}

  /// Draws text and marks over the bound framebuffer.
  virtual void annotate(const Annotations& /*annotations*/) {}

  /// Gives a function that draws the UI's present frame over the bound framebuffer, even after others have been laid
  /// out.
  virtual std::function<void()> copy_of_ui() {
    return [] {};
  }

  /// The window's, on the screen, for a restart.
  virtual Region place() const { return {}; }
};

}  // namespace tt
