#include "interop/gl.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

constexpr bool table_agrees_with_gl() {
  constexpr std::array<unsigned, 12> internal{GL_R8,   GL_RG8,   GL_RGBA8,   GL_R16,  GL_RG16,  GL_RGBA16,
                                              GL_R16F, GL_RG16F, GL_RGBA16F, GL_R32F, GL_RG32F, GL_RGBA32F};
  constexpr std::array<unsigned, 3> formats{GL_RED, GL_RG, GL_RGBA};
  constexpr std::array<unsigned, 4> types{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT};
  std::size_t i = 0;
  return std::ranges::all_of(format_table, [&](const FormatRow& row) {
    const std::size_t at = i++;
    return &row == &row_of(row.format) && row.gl_format == formats.at(at % 3) && row.gl_type == types.at(at / 3) &&
           row.gl_internal_format == internal.at(at);
  });
}
static_assert(table_agrees_with_gl());

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

void load_gl(GLADloadfunc find_function) {
  if (gladLoadGL(find_function) < GLAD_MAKE_VERSION(3, 3))
    throw Error("OpenGL 3.3 is needed, and this driver lacks it");
}

void check_gl(std::string_view what) {
  const GLenum error = glGetError();
  if (error == GL_CONTEXT_LOST || (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR))
    throw ContextLost("OpenGL could not {}: the driver has reset it, as after a GPU hang. Start again", what);
  if (error == GL_NO_ERROR) return;
  constexpr int error_kinds = 8;
  for (int i = 0; i < error_kinds; ++i) glGetError();
  if (error == GL_OUT_OF_MEMORY) throw OutOfMemory("OpenGL could not {}: out of memory", what);
  throw Error("OpenGL could not {}: error {:#x}", what, error);
}

std::string gl_renderer() { return gl_string(GL_RENDERER); }
std::string gl_version() { return gl_string(GL_VERSION); }

int gl_integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

}  // namespace tt
