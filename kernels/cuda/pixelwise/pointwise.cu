#include "kernels/cuda/pixelwise/pointwise.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

/// Calls `use` with the way to deal out quads that keeps enough loads under way, and not too many pixels in registers.
bool with_dealing(const LaunchList& list, const Pass& pass, auto use) {
  const std::vector<int> reads = pass.reads();
  const bool tiled = list.layout(reads[0]).textured() || list.layout(pass.output).textured();
  if (tiled) return reads.size() > 1 ? use(TiledQuads<1>{}) : use(TiledQuads<2>{});
  const auto bytes = static_cast<int>(reads.size()) * list.desc(reads[0]).format.pixel_size();
  return bytes <= 4 ? use(LinearQuads<4>{}) : bytes <= 8 ? use(LinearQuads<2>{}) : use(LinearQuads<1>{});
}

}  // namespace

bool select_pointwise(LaunchList& list, const Pass& pass) {
  if (!pass.pointwise()) return false;
  const Job job = job_of(list, pass);
  if (list.needs_generated_kernel(pass)) {
    return with_dealing(list, pass, [&]<class Dealt>(Dealt) {
      return append(list, generated_launch(pass, PointwiseQuads<Dealt>::set_up({}, job)));
    });
  }
  // With fewer quads a thread, finding each step is paid more often. With more, registers spill.
  using OfBytes = PointwiseQuads<TiledQuads<3>>;
  using OfAny = PointwiseQuads<TiledQuads<2>>;
  using Rgba8Writer = TexelWriter<Bytes<4>, true>;
  return append(list, Rgba8Reader::suits(list, pass) && Rgba8Writer::suits(list, pass)
                          ? precompiled_launch<Rgba8Reader, Rgba8Writer>(pass, OfBytes::set_up({}, job))
                          : precompiled_launch<AnyReader, AnyWriter>(pass, OfAny::set_up({}, job)));
}

bool select_flip(LaunchList& list, const Pass& pass) {
  const Flip* const flip = pass.as<Flip>();
  if (flip == nullptr || !list.target.generates) return false;
  const Job job = job_of(list, pass);
  return with_dealing(list, pass, [&]<class Dealt>(Dealt) {
    if (flip->axis == Flip::Axis::vertical)
      return append(list, generated_launch(pass, FlipQuads<Dealt, false>::set_up(*flip, job)));
    const auto set_up = FlipQuads<Dealt, true>::set_up(*flip, job);
    return set_up.suits && !list.target.any_size && append(list, generated_launch(pass, set_up));
  });
}

}  // namespace tt::cuda
