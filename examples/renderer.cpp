// A small GLFW renderer whose framebuffer is post-processed in place, with the filters' controls in its own ImGui.
// `renderer FRAMES` ends after that many, and prints the colour in the middle of the window.
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <texeltap/imgui.hpp>

namespace {

constexpr int width = 960;
constexpr int height = 540;

GLuint make_framebuffer() {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, nullptr);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
  return framebuffer;
}

/// Bright squares that circle the middle.
void draw_scene(int frame) {
  glClearColor(0.02F, 0.03F, 0.06F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  for (int i = 0; i < 6; ++i) {
    const double angle = frame / 60.0 + i * M_PI / 3;
    glScissor(static_cast<int>(0.5 * width + 70 * std::cos(angle)) - 16,
              static_cast<int>(0.5 * height + 70 * std::sin(angle)) - 16, 32, 32);
    glClearColor(i % 3 == 0 ? 8 : 0.4F, i % 3 == 1 ? 8 : 0.4F, i % 3 == 2 ? 8 : 0.4F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  glDisable(GL_SCISSOR_TEST);
}

void draw_panel(texeltap::Stack& look) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
  if (ImGui::Begin("Look", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) texeltap::draw_controls(look);
  ImGui::End();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void run(GLFWwindow* window, int last_frame) {
  const GLuint framebuffer = make_framebuffer();
  texeltap::Stack look{"bloom:sigma=30", "tonemap", "srgb-encode"};
  texeltap::Processor processor;
  const texeltap::GlImage target =
      processor.adopt_attachment(framebuffer, GL_COLOR_ATTACHMENT0, texeltap::Origin::bottom_left);

  for (int frame = 1; glfwWindowShouldClose(window) == GLFW_FALSE; ++frame) {
    glfwPollEvents();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    draw_scene(frame);
    processor.run(look, target, {.alpha = texeltap::Alpha::ignored});
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    draw_panel(look);
    if (frame == last_frame) {
      std::array<unsigned char, 4> middle{};
      glReadPixels(width / 2, height / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, middle.data());
      std::printf("%d %d %d\n", middle[0], middle[1], middle[2]);
      return;
    }
    glfwSwapBuffers(window);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  glfwInit();
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  GLFWwindow* const window = glfwCreateWindow(width, height, "renderer", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error("cannot open a window");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init();
  run(window, argc > 1 ? std::atoi(argv[1]) : 0);
  glfwTerminate();
} catch (const std::exception& error) {
  std::fprintf(stderr, "renderer: %s\n", error.what());
  return 1;
}
