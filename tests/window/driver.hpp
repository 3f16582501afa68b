#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "app/session/render/canvas.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {

/// Drives the real window with xdotool, on a private X server, and observes it only through screenshots. With
/// TEXELTAP_REQUIRE_GPU it uses the current display instead, and requires `cuda-interop`.
class WindowTest : public testing::Test {
 protected:
  struct Spot {
    int x = 0;
    int y = 0;
  };

  void SetUp() override;

  /// Starts the program in `folder`, with a window of 1001x701. `open` also waits until it accepts keyboard input.
  void start(Words words);
  void open(const Words& words);
  void focus();
  Finished quit();

  const std::string& display() const { return display_; }
  void xdotool(const Words& words) const;
  void press(const std::string& key) const { xdotool({"key", key}); }
  void type(const std::string& text) const { xdotool({"type", "--", text}); }
  void move_to(Spot spot);
  void click(Spot spot);
  void drag(Spot from, Spot to, const std::string& held_key = "");
  void drop(const Path& file) const;
  std::string clipboard() const;

  /// Presses a screenshot's key, and waits for its file.
  Path shoot(const std::string& key = "F12");
  Frame result();
  Frame view();
  Frame window();
  Stack stack();

  /// Waits for a whole second in which the program takes no CPU time.
  bool comes_to_rest() const;

  /// Returns the number of recovery documents, not counting temporary files.
  std::ptrdiff_t recovery_documents() const;

  /// Returns the positions of the sliders' knobs, from the top down.
  std::vector<Spot> knobs();

  /// Where the view lies in the window.
  Area picture_area();

  const TemporaryFolder folder;
  /// A folder that comes first on the program's PATH. Its file dialogs fail unless a test replaces them.
  const TemporaryFolder tools;
  Words launcher;     ///< A command that starts the program, such as `prlimit`.
  bool sized = true;  ///< If false, the program chooses its own window size.
  std::unique_ptr<Process> server;
  std::unique_ptr<Process> program;

 private:
  std::string display_;
};

}  // namespace tt::test
