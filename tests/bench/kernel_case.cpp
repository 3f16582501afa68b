// A stack's launches, on mapped GL textures, beside a copy and NPP.
#include "engine/processor.hpp"
#include "interop/mapping.hpp"
#include "tests/bench/cases.hpp"
#include "tests/bench/peers.hpp"

namespace tt::bench {
namespace {

double time_stack(const Case& which, const std::vector<Frame>& frames, Processor& processor) {
  const Stack stack = parse_stack(which.stages);
  const std::array descs{InputDesc{std::string(source_name), which.desc}};
  const Wants wants{.in_place = which.in_place};

  std::vector<GlTexture> textures;
  for (const Frame& frame : frames) textures.push_back(to_texture(frame));
  for (int i = 0; i < rotation && !which.in_place; ++i)
    textures.emplace_back(processor.plan(stack, descs, wants).result);
  std::vector<GlImage*> images;
  for (GlTexture& texture : textures) images.push_back(&texture);
  const int first_result = which.in_place ? 0 : rotation;

  const auto run = [&](const Mapping& mapping, int image) {
    processor.run(processor.plan(stack, descs, wants), std::array{mapping.view(textures[image])},
                  mapping.view(textures[first_result + image]));
  };
  const StreamHandle stream = processor.backend().stream();
  run(Mapping(images, stream), 0);
  check_against_cpu(which, frames[0], to_frame(textures[first_result]));

  const Mapping mapping(images, stream);
  return time_on_gpu(stream, [&](int image) { run(mapping, image); });
}

}  // namespace

Result run_kernel_case(const Case& which) {
  const std::vector<Frame> frames = random_frames(which.desc);
  Processor processor(make_cuda_backend());
  const StreamHandle stream = processor.backend().stream();
  const LinearImages images(frames);
  Result result{.us = time_stack(which, frames, processor), .copy_us = images.time_copy(stream)};
  for (const PeerRoute& route : npp_routes(parse_stack(which.stages), images, stream)) {
    const double us = time_on_gpu(stream, route.work);
    if (result.peer.empty() || us < result.peer_us) result = {result.us, route.name, us, result.copy_us};
  }
  return result;
}

}  // namespace tt::bench
