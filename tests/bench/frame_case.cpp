// A whole frame by the clock, beside a bare loop of the same calls.
#include <chrono>

#include "engine/gl_processor.hpp"
#include "tests/bench/bare_frame.hpp"
#include "tests/bench/cases.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {
namespace {

/// Stands in for a window, whose buffer swap would be the X server's time and not ours.
class Screen {
 public:
  Screen() {
    glGenFramebuffers(2, framebuffers_.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target_.name(), 0);
  }
  ~Screen() { glDeleteFramebuffers(2, framebuffers_.data()); }

  void show(const GlTexture& texture) const {
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.name(), 0);
    glBlitFramebuffer(0, 0, texture.desc().width, texture.desc().height, 0, 0, target_.desc().width,
                      target_.desc().height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glFinish();
  }

 private:
  GlTexture target_{{1920, 1080}};
  std::array<GLuint, 2> framebuffers_{};
};

template <class Function>
double microseconds_of(Function function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Result run_frame_case(const Case& which) {
  const std::vector<Frame> frames = sources_of(which);
  const Stack stack = parse_stack(which.stages);
  GlProcessor processor;
  PassTimer& timer = processor.processor().timer();  // As in the window.
  const StreamHandle stream = processor.processor().backend().stream();
  const Screen screen;

  const bool has_peer = which.target.unit == Target::Unit::times_peer;
  std::vector<GlTexture> ours;
  std::vector<GlTexture> theirs;
  std::vector<BareFrame> bare;
  for (const Frame& frame : frames) {
    ours.push_back(to_texture(frame));
    if (!has_peer) continue;
    theirs.push_back(to_texture(frame));
    bare.emplace_back(theirs.back().name(), which.desc.width, which.desc.height, stream);
  }
  std::array inputs{GlInput{std::string(source_name)}};
  const auto our_frame = [&](int image) {
    inputs[0].image = &ours[image];
    timer.poll();
    screen.show(processor.run(processor.plan(stack, inputs, {.in_place = true}), inputs));
  };
  const auto bare_frame = [&](int image) {
    bare[image].run();
    screen.show(theirs[image]);
  };
  our_frame(0);
  if (has_peer) bare_frame(0);
  check_gl("draw a frame");
  check_against_cpu(which, test::inputs_of(frames[0]), to_frame(ours[0]));
  if (has_peer) check_against_cpu(which, test::inputs_of(frames[0]), to_frame(theirs[0]));

  // The two take turns, so that both meet the same clocks.
  constexpr int warm_up = 60;
  std::vector<double> our_times;
  std::vector<double> bare_times;
  for (int i = 0; i < warm_up + 600; ++i) {
    our_times.push_back(microseconds_of([&] { our_frame(i % rotation); }));
    bare_times.push_back(has_peer ? microseconds_of([&] { bare_frame(i % rotation); }) : 0);
  }
  return {median({our_times.begin() + warm_up, our_times.end()}), has_peer ? "a bare loop" : "",
          median({bare_times.begin() + warm_up, bare_times.end()}), LinearImages(frames).time_copy(stream)};
}

}  // namespace tt::bench
