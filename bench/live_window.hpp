#pragma once

#include "app/ui/gui.hpp"
#include "bench/screen.hpp"
#include "tests/support/headless_session.hpp"

namespace tt::bench {

/// The whole window, with its panels, on the current GL context. It starts with a pane for one name of `show`.
class LiveWindow final : public test::HeadlessHost {
 public:
  explicit LiveWindow(const std::string& name)
      : HeadlessHost(Document::of({SourceSpec::received_as(name)}), Screen::size, Mode::cuda_interop) {}

  void annotate(const Annotations& annotations) override { gui_.annotate(annotations); }

  /// Draws a complete frame, without the buffer swap.
  void frame(const std::map<int, WantedPixels>& wanted = {}) {
    const auto set_size = [](ui::Context& /*context*/) {
      ImGui::GetIO().DisplaySize = {Screen::size.width, Screen::size.height};
    };
    for (const Command& command : gui_.build(session.document(), session.status(), set_size)) session.execute(command);
    viewport = gui_.viewport();
    viewport.wanted = wanted;
    HeadlessHost::frame(Gui::render);
    glFinish();
    if (!errors.empty() || !session.status().error.empty()) throw Error("{}{}", errors, session.status().error);
  }

  /// Returns the value that the pixel probe reads in the pane at index `pane`.
  Rgba value_at(std::size_t pane, Pixel pixel) {
    const int id = session.document().panes.at(pane).id;
    for (int i = 0; i < 3; ++i) frame({{id, {pixel, {pixel}}}});
    const Rgba* const value = session.status().pane(id).values[0].at(pixel);
    if (value == nullptr) throw Error("the probe read nothing");
    return *value;
  }

 private:
  Gui gui_{{}, 1, 1};
};

}  // namespace tt::bench
