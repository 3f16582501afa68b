#pragma once

#include <memory>
#include <optional>

#include "app/viewer/display_colours.hpp"
#include "app/viewer/frame_texture.hpp"
#include "app/viewer/pictures.hpp"
#include "app/viewer/shader.hpp"
#include "app/viewer/view.hpp"
#include "kernels/filters/channels/colormap.hpp"

namespace tt {

/// A part of the window, in framebuffer pixels from its top left corner.
struct Area {
  int x = 0;
  int y = 0;
  Size size;
};

/// The colours of a display that has a palette.
Colormap palette_of(const Display& display);

/// The picture's panel. It is kept in a texture, so that a frame in which only the UI changes costs one blit.
class Canvas {
 public:
  struct Content {
    Shown shown;
    Shown other;  ///< What the view holds it against, if anything.
    Shown gaps;   ///< Between the two.
    std::uint64_t revision = 0;
    View view;
    Size size;
    double pixel_aspect = 1;
    bool operator==(const Content&) const = default;
  };

  void draw(const Content& content);

  /// Copies what was drawn to the window, or to a `framebuffer` that stands in for it, and leaves that bound.
  void present(const Area& area, Size window, GLuint framebuffer = 0) const;

  /// Null before the first `draw`, and after one that found no memory.
  const GlTexture* texture() const { return target_.get(); }

 private:
  void set_display(const Display& display) const;
  void set_image(const Shown& picture, const Content& content) const;

  /// Fills the columns from `left` to `right`, with a pane that starts at `pane_left`.
  void draw_picture(const Shown& picture, const Content& content, int left, int right, int pane_left) const;

  Shader shader_{"shaders/picture.frag"};
  std::unique_ptr<GlTexture> target_;
  mutable DisplayColours colours_;
  std::optional<Content> drawn_;
};

}  // namespace tt
