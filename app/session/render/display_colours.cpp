#include "app/session/render/display_colours.hpp"

#include <algorithm>
#include <vector>

#include "media/metadata/icc.hpp"

namespace tt {
namespace {

constexpr int table_unit = 1;  // Nothing else uses it.
constexpr std::size_t most_tables = 4;

/// Fills the bound texture with linear sRGB, unclamped, for every fifth 8-bit level of the stored colours.
void fill_table(Colour colour) {
  constexpr int side = 52;
  std::vector<Rgba> table(side * side * side);
  const auto level = [](int place) { return static_cast<float>(place % side) / (side - 1); };
  for (int i = 0; i < std::ssize(table); ++i) table[i] = {level(i), level(i / side), level(i / side / side), 1};
  ColourConverter(colour, linear_srgb, true).convert(table);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB32F, side, side, side, 0, GL_RGBA, GL_FLOAT, table.data());
}

}  // namespace

bool DisplayColours::set(const Shader& shader, Colour colour) {
  const bool tabled = !colour.linear() && needs_conversion(colour, {});
  const ColourTransform linear = colour.linear() ? transform_between(colour, linear_srgb) : ColourTransform{};
  glUniform1i(shader.uniform("mixes"), static_cast<int>(linear.steps.mixes));
  glUniformMatrix3fv(shader.uniform("primaries"), 1, GL_TRUE, &linear.matrix[0][0]);
  glUniform1i(shader.uniform("table"), table_unit);
  glUniform1i(shader.uniform("tabled"), static_cast<int>(tabled));
  if (!tabled) return linear.steps.mixes;

  glActiveTexture(GL_TEXTURE0 + table_unit);
  if (const auto found = std::ranges::find(tables_, colour, &Table::colour); found != tables_.end()) {
    tables_.splice(tables_.begin(), tables_, found);
    glBindTexture(GL_TEXTURE_3D, found->texture.get());
  } else {
    tables_.resize(std::min(tables_.size(), most_tables - 1));
    glGenTextures(1, tables_.emplace_front(colour).texture.out());
    glBindTexture(GL_TEXTURE_3D, tables_.front().texture.get());
    fill_table(colour);
  }
  glActiveTexture(GL_TEXTURE0);
  return false;
}

}  // namespace tt
