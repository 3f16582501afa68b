#pragma once

#include <memory>
#include <optional>

#include "app/session/render/display_colours.hpp"
#include "app/session/render/frame_texture.hpp"
#include "app/session/render/overlay_painter.hpp"

namespace tt {

/// A part of the window, in framebuffer pixels from its top left corner.
struct Area {
  int x = 0;
  int y = 0;
  Size size;
};

/// Draws the pictures of all panes. They are cached in a texture and only the panes that have changed are redrawn, so a
/// frame in which only the UI changes costs one blit.
class Canvas {
 public:
  struct PaneContent {
    PaneLayout layout;
    Shown shown;                 ///< The image to draw, or the contact sheet if the layout has a grid.
    Shown other;                 ///< The image that the view compares it with, if any.
    Shown difference;            ///< The difference between `shown` and `other`.
    std::uint64_t revision = 0;  ///< A number that is unique to this content.
    Display display;             ///< The display settings, with the range resolved.
    const GlTexture* tile_ranges = nullptr;
    std::vector<OverlayContent> overlays;
    bool operator==(const PaneContent&) const = default;
  };

  struct Content {
    Size size;
    double line_scale = 1;  ///< The screen's HiDPI scale factor.
    std::vector<PaneContent> panes;
  };

  void draw(const Content& content);

  /// Blits the canvas to the window, or to an offscreen `framebuffer`, and leaves that framebuffer bound.
  void present(const Area& area, Size window, GLuint framebuffer = 0) const;

  /// Returns the canvas texture. It is null before the first `draw`, and after a `draw` that ran out of memory.
  const GlTexture* texture() const { return target_.get(); }

 private:
  void draw_pane(const PaneContent& pane, const Content& content);
  void draw_picture(const Shown& picture, const PaneContent& pane, const Projection& projection);
  void set_display(const Display& display, const ImageDesc& desc) const;
  void set_image(const Shown& picture, const PaneContent& pane);
  void set_sheet(const PaneContent& pane) const;

  Shader shader_{"shaders/picture.frag"};
  OverlayPainter overlays_;
  std::unique_ptr<GlTexture> target_;
  DisplayColours colours_;
  std::optional<Content> drawn_;

  static void delete_sampler(GLuint name) { glDeleteSamplers(1, &name); }
  Handle<GLuint, delete_sampler> bilinear_;
};

}  // namespace tt
