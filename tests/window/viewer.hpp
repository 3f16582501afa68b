#pragma once

#include "tests/support/files.hpp"
#include "tests/window/driver.hpp"

namespace tt::test {

/// The window, in a folder that holds in.png.
class Viewer : public WindowTest {
 protected:
  Viewer() { save("in.png", picture); }

  void save(const std::string& name, const Frame& frame) const { save_image(folder / name, frame); }

  /// The part of `frame` from (x, y), with the size of `like`.
  static Frame part(const Frame& frame, int left, int top, const ImageDesc& like) {
    return make_frame(like, [&](int x, int y) { return pixel_at(frame, left + x, top + y); });
  }

  /// What the middle of the view shows at 1:1.
  Frame middle_of_view(const ImageDesc& like) {
    const Frame all = view();
    return part(all, (all.desc.width - like.width + 1) / 2, (all.desc.height - like.height + 1) / 2, like);
  }

  bool shows_an_error() {
    const Frame shot = window();
    int count = 0;
    for (int y = 0; y < shot.desc.height; ++y)
      count += std::lround(pixel_at(shot, 420, y).r * 255) == 112 && std::lround(pixel_at(shot, 420, y).g * 255) == 38
                   ? 1
                   : 0;
    return count > 8;
  }

  /// Waits for a dialog's path field, which dims the window, and fills it in.
  void answer_prompt(const std::string& key, const std::string& path) {
    const float bright = pixel_at(window(), 600, 8).r;
    press(key);
    ASSERT_TRUE(eventually([&] { return pixel_at(window(), 600, 8).r < bright; }));
    window();
    type(path);
    press("Return");
  }

  const Frame picture = random_frame({301, 151, {Sample::u8, 3}});
};

}  // namespace tt::test
