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

/// All panes' pictures. They are kept in a texture, and only those that have changed are drawn again, so a frame in
/// which only the UI changes costs one blit.
class Canvas {
 public:
  struct PaneContent {
    PaneLayout layout;
    Shown shown;                 ///< With a grid, the contact sheet.
    Shown other;                 ///< What the view holds it against, if anything.
    Shown difference;            ///< Between the two.
    std::uint64_t revision = 0;  ///< No other content has it.
    Display display;             ///< With its range worked out.
    const GlTexture* tile_ranges = nullptr;
    std::vector<OverlayContent> overlays;
    bool operator==(const PaneContent&) const = default;
  };

  struct Content {
    Size size;
    double line_scale = 1;  ///< The screen's density.
    std::vector<PaneContent> panes;
  };

  void draw(const Content& content);

  /// Copies what was drawn to the window, or to a `framebuffer` that stands in for it, and leaves that bound.
  void present(const Area& area, Size window, GLuint framebuffer = 0) const;

  /// Null before the first `draw`, and after one that found no memory.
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
