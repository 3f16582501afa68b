// A whole frame by the clock, beside a bare loop of the same calls.
#include "bench/bare_frame.hpp"
#include "bench/cases.hpp"
#include "bench/screen.hpp"
#include "bench/timing.hpp"
#include "engine/runtime/gl_processor.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {

Result run_frame_case(const Case& which) {
  const std::vector<Frame> frames = sources_of(which);
  const Stack stack = parse_stack(which.stages);
  GlProcessor processor;
  if (generates_kernels) processor.processor().generate_kernels(Generation::at_once);
  LaunchTimer& timer = processor.processor().timer();  // As in the window.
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

  const auto [us, peer_us] = time_by_turns(our_frame, has_peer ? Work(bare_frame) : [](int /*image*/) {});
  return {us, has_peer ? "a bare loop" : "", has_peer ? peer_us : 0, LinearImages(frames).time_copy(stream)};
}

}  // namespace tt::bench
