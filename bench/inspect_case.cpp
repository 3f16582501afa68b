// A frame of the viewer with its tools on, beside the same frame with them off.
#include "app/session/render/value_reader.hpp"
#include "bench/cases.hpp"
#include "bench/screen.hpp"
#include "bench/timing.hpp"
#include "engine/runtime/gl_processor.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {

Result run_inspect_case(const Case& which) {
  const std::vector<Frame> frames = sources_of(which);
  const Stack stack = parse_stack(which.stages);
  const Outputs requested{.measures = which.measures, .difference_from = which.measures.other};
  std::vector<GlTexture> inspected;
  std::vector<GlTexture> plain;
  for (const Frame& frame : frames) {
    inspected.push_back(to_texture(frame));
    plain.push_back(to_texture(frame));
  }
  std::array<GlProcessor, 2> processors;
  for (GlProcessor& processor : processors) processor.processor().timer();  // As in the window.
  const Screen screen;
  ValueReader probe;
  std::array inputs{GlInput{std::string(source_name)}};
  std::uint64_t revision = 0;
  std::optional<Measurements> measurements;
  std::optional<PixelValues> values;

  const auto inspecting_frame = [&](int image) {
    GlProcessor& processor = processors[0];
    inputs[0].image = &inspected[image];
    processor.processor().timer().poll();
    measurements = processor.processor().measurements().poll();
    const Shown result = shown(processor.run(processor.plan(stack, inputs, requested), inputs));
    values = probe.update(result, ++revision, {Pixel{412, 96}, {{412, 96}}});
    screen.show(processor.extra(0));
  };
  const auto plain_frame = [&](int image) {
    GlProcessor& processor = processors[1];
    inputs[0].image = &plain[image];
    processor.processor().timer().poll();
    screen.show(processor.run(processor.plan(stack, inputs, {.in_place = true}), inputs));
  };

  inspecting_frame(0);
  processors[0].processor().backend().finish();
  inspecting_frame(1);
  check_against_cpu(which, test::inputs_of(frames[0]), measurements);
  const Rgba* const probed = values ? values->at({412, 96}) : nullptr;
  if (probed == nullptr || std::abs(probed->g + test::pixel_at(frames[0], 412, 96).g - 1) > 1e-6)
    throw Error("the probe read a wrong value");
  const float gap = test::pixel_at(to_frame(processors[0].extra(0)), 412, 96).g;
  if (std::abs(gap - std::abs(2 * test::pixel_at(frames[1], 412, 96).g - 1)) > 1e-6)
    throw Error("the difference view is wrong");
  const auto [ours, peer] = time_by_turns(inspecting_frame, plain_frame);
  return {ours, "frame", peer, LinearImages(frames).time_copy(processors[0].processor().backend().stream())};
}

}  // namespace tt::bench
