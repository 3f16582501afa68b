#include "app/session/render/shader.hpp"

#include <array>

#include "core/embedded.hpp"

namespace tt {
namespace {

using Log = std::array<char, 2048>;

void attach(GLuint program, GLenum type, std::string_view path) {
  constexpr std::string_view include = "#include \"palette.glsl\"";  // GLSL itself has none.
  std::string source(embedded(path));
  if (const std::size_t found = source.find(include); found != std::string::npos)
    source.replace(found, include.size(), embedded("shaders/palette.glsl"));
  const char* const text = std::data(source);
  const auto size = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  Log log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It goes when the program does.
  if (compiled == GL_FALSE) throw Error("{} cannot compile {}: {}", gl_renderer(), path, log.data());
}

}  // namespace

Shader::Shader(std::string_view path, std::string_view vertex_path) : program_(glCreateProgram()) {
  attach(program_.get(), GL_VERTEX_SHADER, vertex_path);
  attach(program_.get(), GL_FRAGMENT_SHADER, path);
  glLinkProgram(program_.get());
  GLint linked = GL_FALSE;
  Log log{};
  glGetProgramiv(program_.get(), GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program_.get(), log.size(), nullptr, log.data());
  if (linked == GL_FALSE) throw Error("{} cannot link {}: {}", gl_renderer(), path, log.data());
  glGenVertexArrays(1, no_vertices_.out());
  glGenFramebuffers(1, framebuffer_.out());
}

void Shader::aim_at(std::initializer_list<const GlTexture*> targets) const {
  constexpr std::array<GLenum, 2> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  for (std::size_t i = 0; const GlTexture* target : targets) {
    glFramebufferTexture(GL_FRAMEBUFFER, attachments.at(i++), target->name(), 0);
    glViewport(0, 0, target->desc().width, target->desc().height);
  }
  glDrawBuffers(static_cast<GLsizei>(targets.size()), attachments.data());
  use();
}

void Shader::use() const {
  glUseProgram(program_.get());
  glBindVertexArray(no_vertices_.get());
}

GLint Shader::uniform(const char* name) const {
  const auto [entry, fresh] = uniforms_.try_emplace(name);
  if (fresh) entry->second = glGetUniformLocation(program_.get(), name);
  return entry->second;
}

void Shader::bind(const char* sampler, int unit, const GlTexture& texture) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glActiveTexture(GL_TEXTURE0);
  glUniform1i(uniform(sampler), unit);
}

void Shader::draw() {
  glDrawArrays(GL_TRIANGLES, 0, 3);
  check_gl("draw");
}

}  // namespace tt
