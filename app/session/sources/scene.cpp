#include "app/session/sources/scene.hpp"

#include <algorithm>
#include <cmath>

namespace tt {
namespace {

constexpr int sphere_count = 8;
using Uniforms = std::array<std::array<float, 4>, sphere_count>;

/// Colour and mirror of a chrome ball and four painted ones, then the light of three lamps.
constexpr Uniforms paints{{{0.95F, 0.93F, 0.9F, 0.9F},
                           {0.85F, 0.08F, 0.06F, 0},
                           {0.05F, 0.55F, 0.6F, 0},
                           {1, 0.72F, 0.3F, 0.8F},
                           {0.85F, 0.85F, 0.9F, 0},
                           {12, 4.5F, 1, 0},
                           {0.8F, 5, 12, 0},
                           {10, 0.9F, 6, 0}}};

Uniforms spheres_at(float time) {
  Uniforms spheres{{{0, 1, 0, 1}}};
  for (int i = 0; i < 4; ++i) {
    const auto n = static_cast<float>(i);
    const float angle = 0.25F * time + 1.571F * n + 0.5F;
    const float radius = 0.42F + 0.06F * n;
    spheres.at(1 + i) = {2.75F * std::cos(angle), radius, 2.75F * std::sin(angle), radius};
  }
  for (int i = 0; i < 3; ++i) {
    const auto n = static_cast<float>(i);
    const float angle = -0.7F * time + 2.094F * n + 0.3F;
    spheres.at(5 + i) = {1.65F * std::cos(angle), 0.95F + 0.6F * std::sin(1.1F * time + 2 * n), 1.65F * std::sin(angle),
                         0.09F};
  }
  return spheres;
}

}  // namespace

std::vector<InputDesc> Scene::descs(Size size) {
  return {{std::string(source_name), {size.width, size.height, {Sample::f16, 4}, Alpha::opaque, linear_srgb}},
          {std::string(depth_input), {size.width, size.height, {Sample::f32, 1}}}};
}

Scene::Scene(Size size) : colour_(descs(size)[0].desc), depth_(descs(size)[1].desc) {}

void Scene::draw(double seconds) {
  const auto time = static_cast<float>(seconds);
  const float bearing = 0.25F + 0.35F * std::sin(0.15F * time);
  colour_.retag(drawn_);  // A stack that ran in place may have changed the tags.
  shader_.aim_at({&colour_, &depth_});
  glUniform4fv(shader_.uniform("sphere"), sphere_count, spheres_at(time)[0].data());
  glUniform4fv(shader_.uniform("paint"), sphere_count, paints[0].data());
  glUniform3f(shader_.uniform("eye"), 7.2F * std::sin(bearing), 1.8F, 7.2F * std::cos(bearing));
  glUniform2f(shader_.uniform("size"), static_cast<float>(drawn_.width), static_cast<float>(drawn_.height));
  Shader::draw();
}

std::vector<NamedFrame> Scene::read_back(const Stack& stack, bool with_depth) {
  std::vector<NamedFrame> frames;
  for (std::size_t i = 0; i < (with_depth || stack.mentions(depth_input) ? 2U : 1U); ++i) {
    const GlTexture& texture = i == 0 ? colour_ : depth_;
    PixelBuffer& buffer = fit(buffers_.at(i), texture.desc());
    buffer.copy_from(texture);
    frames.push_back({textures_[i].name, buffer.read(), true});
  }
  return frames;
}

Frame SceneInputs::at(std::string_view name, Size size, double seconds) {
  Drawn& drawn = drawn_[std::string(name)];
  const bool fits = drawn.scene && drawn.scene->size() == size;
  if (fits && drawn.seconds == seconds) return drawn.frame;
  if (!fits) drawn.scene = std::make_unique<Scene>(size);
  drawn.scene->draw(drawn.seconds = seconds);
  return drawn.frame = to_frame(drawn.scene->colour());
}

void SceneInputs::keep_only(std::span<const NamedFrame> frames) {
  std::erase_if(drawn_,
                [&](const auto& entry) { return std::ranges::count(frames, entry.first, &NamedFrame::name) == 0; });
}

}  // namespace tt
