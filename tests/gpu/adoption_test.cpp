// The library on a caller's GL objects: through interop on a GPU, and through host memory without one.
#include "interop/gl_image.hpp"
#include "interop/headless_context.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"
#include "texeltap/texeltap.hpp"

namespace tt::test {
namespace {

using texeltap::Origin;

class Adoption : public testing::Test {
 protected:
  /// Sets state that the library might trip over, and expects `work` to leave it so.
  static void expect_state_kept(const std::function<void()>& work) {
    const GlTexture texture({2, 2});
    const PixelBuffer buffer({2, 2});
    glBindTexture(GL_TEXTURE_2D, texture.name());
    for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER})
      glBindBuffer(target, buffer.name());
    const auto set_stores = [](int value) {
      for (const GLenum name : {GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH})
        glPixelStorei(name, value);
    };
    set_stores(3);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    const auto state = [] {
      std::vector<int> values;
      for (const GLenum name :
           {GL_TEXTURE_BINDING_2D, GL_ACTIVE_TEXTURE, GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
            GL_COPY_READ_BUFFER, GL_READ_FRAMEBUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
            GL_SCISSOR_TEST, GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH})
        values.push_back(gl_integer(name));
      return values;
    };
    const std::vector before = state();
    work();
    EXPECT_EQ(state(), before);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    set_stores(0);
    glDisable(GL_SCISSOR_TEST);
  }

  static GLuint framebuffer_of(GLenum target, GLuint texture) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(target, framebuffer);
    glFramebufferTexture(target, GL_COLOR_ATTACHMENT0, texture, 0);
    return framebuffer;
  }

  Frame upside_down_result(const Words& stages) const {
    return unpacked(run_on_cpu(stages, unpacked(picture.flipped_y())).flipped_y());
  }

  const HeadlessContext context;
  texeltap::Processor processor;
  const Frame picture = random_frame({67, 41});
  const Words lopsided{"convolve:kernel=0.7; 0.3; 0", "vignette"};
};

TEST_F(Adoption, ATextureIsChangedInPlaceEitherWayUp) {
  for (const Words& stages : {lopsided, Words{"invert"}}) {
    for (const Origin origin : {Origin::top_left, Origin::bottom_left}) {
      const GlTexture texture = to_texture(picture);
      expect_state_kept(
          [&] { processor.run(texeltap::Stack(stages), processor.adopt_texture(texture.name(), origin)); });
      EXPECT_LE(max_difference(to_frame(texture),
                               origin == Origin::top_left ? run_on_cpu(stages, picture) : upside_down_result(stages)),
                one_level);
      EXPECT_TRUE(glIsTexture(texture.name()));
    }
  }
}

TEST_F(Adoption, SoIsAnAttachmentOfEitherKind) {
  const GlTexture texture = to_texture(picture);
  const GLuint framebuffer = framebuffer_of(GL_READ_FRAMEBUFFER, texture.name());
  const GLuint other = framebuffer_of(GL_DRAW_FRAMEBUFFER, 0);
  GLuint renderbuffer = 0;
  glGenRenderbuffers(1, &renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 67, 41);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  glBlitFramebuffer(0, 0, 67, 41, 0, 0, 67, 41, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  for (const GLuint each : {framebuffer, other}) {
    expect_state_kept([&] {
      processor.run(texeltap::Stack(lopsided),
                    processor.adopt_attachment(each, GL_COLOR_ATTACHMENT0, Origin::bottom_left));
    });
    glBindFramebuffer(GL_READ_FRAMEBUFFER, each);
    PixelBuffer read(picture.desc);
    read.copy_from_framebuffer();
    EXPECT_LE(max_difference(read.read(), upside_down_result(lopsided)), one_level);
  }
}

TEST_F(Adoption, ABufferIsBlurredInStrips) {
  const Frame tall = random_frame({67, 2000});
  PixelBuffer buffer(tall.desc);
  buffer.write(tall);
  const texeltap::Buffer layout{nullptr, 67, 2000, static_cast<std::size_t>(buffer.pitch())};
  expect_state_kept([&] {
    processor.run({"gaussian:sigma=4"}, processor.adopt_buffer(buffer.name(), layout), {.scratch_budget = 400'000});
  });
  EXPECT_LE(max_difference(buffer.read(), run_on_cpu({"gaussian:sigma=4"}, tall)), one_level);
}

TEST_F(Adoption, NamesWhatCannotBeAdopted) {
  using Wrong = std::invalid_argument;
  const GlTexture texture({8, 8});
  const PixelBuffer buffer({8, 8});
  EXPECT_REFUSED(processor.run({"crop:width=4"}, processor.adopt_texture(texture.name(), Origin::top_left)), Wrong,
                 "the result is 4x8");
  EXPECT_REFUSED(processor.adopt_texture(999, Origin::top_left), Wrong, "999 is not a texture");
  EXPECT_REFUSED(processor.adopt_attachment(0, GL_COLOR_ATTACHMENT0, Origin::top_left), Wrong, "a window's own");
  EXPECT_REFUSED(processor.adopt_buffer(buffer.name(), {nullptr, 99, 99}), Wrong, "needs 39204 bytes");
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 8, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_REFUSED(processor.adopt_texture(texture.name(), Origin::top_left), Wrong, "format 0x8051");
}

}  // namespace
}  // namespace tt::test
