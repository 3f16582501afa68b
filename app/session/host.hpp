// The interface between a session and the environment that displays it. The host also keeps a GL context current on the
// session's thread.
#pragma once

#include <stop_token>
#include <thread>

#include "app/session/document/settings.hpp"
#include "app/session/evaluation/panes/thumbnails.hpp"
#include "app/session/output/shot_reader.hpp"

namespace tt {

constexpr Size usual_window_size{1440, 860};

enum class Tone : std::uint8_t { news, error, lasting_error };

/// What the UI has laid out for the coming frame, in framebuffer pixels.
struct Viewport {
  Size window;
  Area picture_area;
  int caption_height = 0;
  double line_scale = 1;               ///< The screen's HiDPI scale factor.
  std::map<int, WantedPixels> wanted;  ///< The pixels whose values the UI needs, by pane id.
  Thumbnails::Wanted thumbnails;
  Panels panels;
  bool hidden = false;  ///< Whether the window is not visible, for example because it is minimised.
};

/// The services that a session needs from its environment. Every method except `now` has a default, so that a test
/// overrides only what it checks.
class Host {
 public:
  virtual ~Host() = default;

  /// Returns the time in seconds since an arbitrary epoch.
  virtual double now() const = 0;

  /// Ends the host's wait for the session's next deadline. Any thread may call it.
  virtual void wake() {}

  /// Blocks for at most `seconds`, or until `wake` is called. It is used while the session finishes writing its files.
  virtual void wait(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

  virtual void notify(const std::string& /*text*/, Tone /*tone*/) {}

  /// Asks for a path with the system's file dialog, and blocks until it closes. It is called on a background thread.
  /// Returns nothing if there is no such dialog, in which case `prompt_for_path` is called and answers with a
  /// `request::UsePath`.
  virtual std::optional<DialogAnswer> ask_for_path(const PathUse& /*use*/, const std::stop_token& /*stop*/) {
    return std::nullopt;
  }
  virtual void prompt_for_path(const PathUse& /*use*/) {}

  /// Called when a screenshot or a recording has been written, so that a remote user can download it.
  virtual void offer(const Path& /*file*/) {}

  /// Draws text and marks over the bound framebuffer.
  virtual void annotate(const Annotations& /*annotations*/) {}

  /// Returns a function that draws the UI's current frame over the bound framebuffer, even after later frames have been
  /// laid out.
  virtual std::function<void()> copy_of_ui() {
    return [] {};
  }

  /// Returns the window's position and size on the screen, so that a restart can restore them.
  virtual Region place() const { return {}; }
};

}  // namespace tt
