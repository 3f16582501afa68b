#include "kernels/cuda/select.cuh"
#include "kernels/cuda/whole_image/equalize.cuh"

namespace tt::cuda {
namespace {

using namespace tones;
using TableWriter = PlainWriter<Texel<float, 4>>;

template <class Curve>
bool add_curve_if(LaunchList& list, const Pass& pass) {
  return pass.as<Curve>() != nullptr &&
         add<TableWriter>(list, pass, MakeCurve<Curve>{*pass.as<Curve>()}, {{list.desc(pass.output).height}, {bins}});
}

}  // namespace

bool select_count_tones(LaunchList& list, const Pass& pass) {
  const CountTones* const count = pass.as<CountTones>();
  return count != nullptr &&
         add<TableWriter>(list, pass, CountBand{*count}, {{list.desc(pass.output).height}, {counting_threads}});
}

bool select_tone_curves(LaunchList& list, const Pass& pass) {
  if (const SumBands* const sum = pass.as<SumBands>())
    return add<TableWriter>(list, pass, AddUpBands{sum->bands}, {grid_for(list, pass, 8, 1), {32, 8}});
  if (const ApplyCurves* const filter = pass.as<ApplyCurves>()) {
    const int cells = filter->tiles.count + 1;
    const Extent grid{cells * CellColumns::blocks_in_a_cell(filter->tiles.width),
                      cells * CellRows::blocks_in_a_cell(filter->tiles.height)};
    return add(list, pass, CurvesInCells{*filter}, {grid, {32, bins / 32}});
  }
  return add_curve_if<EqualizeCurve>(list, pass) || add_curve_if<ClaheCurve>(list, pass);
}

}  // namespace tt::cuda
