// A stack's launches, on mapped GL textures, beside a copy and NPP.
#include <algorithm>
#include <deque>

#include "bench/cases.hpp"
#include "bench/peers.hpp"
#include "engine/runtime/processor.hpp"
#include "interop/mapping.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {
namespace {

/// A stack with textures for each turn: the source, the inputs that the stack names, and the result.
double time_stack(const Case& which, const std::vector<Frame>& sources, const std::vector<NamedFrame>& others,
                  Processor& processor) {
  const Stack stack = parse_stack(which.stages);
  const Outputs requested{.in_place = which.in_place, .measures = which.measures};
  std::vector descs{InputDesc{std::string(source_name), which.desc}};
  for (const NamedFrame& input : others) descs.push_back({input.name, input.frame.desc});

  // A colour table lies in a pixel buffer, as the window holds it.
  std::deque<PixelBuffer> tables;
  std::deque<GlTexture> textures;
  std::vector<std::vector<GlImage*>> turns;
  for (const Frame& source : sources) {
    std::vector<GlImage*>& images = turns.emplace_back();
    for (const NamedFrame& input : test::inputs_of(source, others)) {
      if (input.name.starts_with(file_input(""))) {
        tables.emplace_back(input.frame.desc).write(input.frame);
        images.push_back(&tables.back());
      } else {
        images.push_back(&textures.emplace_back(to_texture(input.frame)));
      }
    }
    images.push_back(which.in_place ? images[0]
                                    : &textures.emplace_back(processor.plan(stack, descs, requested).result));
  }
  std::vector<GlImage*> all(textures.size());
  std::ranges::transform(textures, all.begin(), [](GlTexture& texture) { return &texture; });
  for (PixelBuffer& table : tables) all.push_back(&table);

  std::vector<ImageView> views(descs.size() + 1);
  const auto run = [&](const Mapping& mapping, int turn) {
    std::ranges::transform(turns[turn], views.begin(), [&](const GlImage* image) { return mapping.view(*image); });
    processor.run(processor.plan(stack, descs, requested), views, views.back());
  };
  const StreamHandle stream = processor.backend().stream();
  run(Mapping(all, stream), 0);
  check_against_cpu(which, test::inputs_of(sources[0], others), to_frame(static_cast<GlTexture&>(*turns[0].back())));
  processor.backend().finish();
  if (requested.measures.any())
    check_against_cpu(which, test::inputs_of(sources[0], others), processor.measurements().poll());

  const Mapping mapping(all, stream);
  return time_on_gpu(stream, [&](int turn) { run(mapping, turn); });
}

}  // namespace

Result run_kernel_case(const Case& which) {
  const std::vector<Frame> frames = sources_of(which);
  const Stack stack = parse_stack(which.stages);
  const std::vector<NamedFrame> others = other_inputs_of(which, frames[0]);
  Processor processor(make_cuda_backend());
  if (generates_kernels) processor.generate_kernels(Generation::at_once);
  const StreamHandle stream = processor.backend().stream();
  const LinearImages images(frames);
  Result result{.us = time_stack(which, frames, others, processor), .copy_us = images.time_copy(stream)};
  for (const PeerRoute& route : npp_routes(stack, images, others, stream)) {
    const double us = time_on_gpu(stream, route.work);
    if (result.peer.empty() || us < result.peer_us) result = {result.us, route.name, us, result.copy_us};
  }
  if (which.target.unit == Target::Unit::copies_of_result) {
    const std::vector results(rotation, test::run_on_cpu(which.stages, frames[0], others));
    result.result_copy_us = LinearImages(results).time_copy(stream);
  }
  return result;
}

}  // namespace tt::bench
