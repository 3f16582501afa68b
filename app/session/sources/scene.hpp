#pragma once

#include <map>
#include <memory>
#include <vector>

#include "app/common/scene_depth.hpp"
#include "app/session/render/shader.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/runtime/gl_processor.hpp"

namespace tt {

/// The `scene:` source: an animation that GL renders into an RGBA16F attachment, with linear depth in an R32F
/// attachment.
class Scene {
 public:
  static constexpr double frame_rate = 60;  ///< The rate used where frames are counted instead of paced by the clock.

  explicit Scene(Size size);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// Describes the images that the scene gives a stack: the source, and the input named `depth`.
  static std::vector<InputDesc> descs(Size size);

  Size size() const { return {colour_.desc().width, colour_.desc().height}; }
  void draw(double seconds);

  /// Returns the attachments themselves, as a stack's source and its input named `depth`.
  const std::vector<GlInput>& textures() const { return textures_; }
  const GlTexture& colour() const { return colour_; }

  /// Reads the attachments back to host memory. Depth is included only with `with_depth` or if `stack` may need it.
  std::vector<NamedFrame> read_back(const Stack& stack, bool with_depth = false);

 private:
  Shader shader_{"shaders/scene.frag"};
  GlTexture colour_;
  GlTexture depth_;
  ImageDesc drawn_ = colour_.desc();
  std::vector<GlInput> textures_{{std::string(source_name), &colour_}, {std::string(depth_input), &depth_}};
  std::array<std::unique_ptr<PixelBuffer>, 2> buffers_;
};

/// Renders the scene for use as a named input, which is passed through host memory.
class SceneInputs {
 public:
  /// Returns the scene's frame for the input `name`. It is rendered again only if the size or the time has changed.
  Frame at(std::string_view name, Size size, double seconds);

  /// Frees the scenes of all inputs that are not named in `frames`.
  void keep_only(std::span<const NamedFrame> frames);

 private:
  struct Drawn {
    std::unique_ptr<Scene> scene;
    double seconds = 0;
    Frame frame;
  };
  std::map<std::string, Drawn> drawn_;
};

}  // namespace tt
