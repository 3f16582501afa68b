#include "kernels/cuda/geometry/shrink.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

/// `Shrink` loads each source pixel twice for bilinear, four times for bicubic and six for Lanczos, but `ResampleTile`
/// always about twice. With the wider filters, it therefore wins only where loads are cheap. The limits are measured.
bool outruns_tile(const Resample& filter, const Operand& input) {
  const Format format = input.desc.format;
  const bool whole_quads = filter.across.from % 4 == 0;
  if (filter.down.method == ResizeMethod::bilinear || (format.channels == 1 && whole_quads)) return true;
  const bool packed = !input.layout.textured() && !input.layout.padded;
  const int pixel_bytes = packed ? format.channels * size_of(format.sample) : format.pixel_size();
  return pixel_bytes <= 4 && ShrinkGeometry::taps_of(filter.down) <= (pixel_bytes < 4 && whole_quads ? 10 : 8);
}

}  // namespace

bool select_shrink(LaunchList& list, const Pass& pass) {
  const Resample* const filter = pass.as<Resample>();
  if (filter == nullptr || !list.target.generates || list.target.any_size || pass.border != Border::clamp) return false;
  const SetUp<ShrinkGeometry> set_up = ShrinkGeometry::set_up(*filter, job_of(list, pass));
  if (!set_up.suits || !outruns_tile(*filter, list.images.at(pass.inputs[0]))) return false;
  Launch launch = generated_launch(pass, set_up);
  launch.kernel = "Shrink<" + std::to_string(static_cast<int>(filter->across.method)) + ", " +
                  std::to_string(ShrinkGeometry::taps_of(filter->across)) + ", " +
                  std::to_string(ShrinkGeometry::taps_of(filter->down)) +
                  (filter->across.from % 4 == 0 ? ", true>" : ", false>");
  return append(list, launch);
}

}  // namespace tt::cuda
