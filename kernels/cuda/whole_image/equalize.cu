#include "kernels/cuda/select.cuh"
#include "kernels/cuda/whole_image/equalize.cuh"

namespace tt::cuda {
namespace {

using namespace tones;

template <class Algorithm, class Gather, class Out = PlainWriter<Texel<float, 4>>>
bool add_if(LaunchList& list, const Pass& pass) {
  return pass.as<Gather>() != nullptr && add<Algorithm, Out>(list, pass, *pass.as<Gather>());
}

}  // namespace

bool select_count_tones(LaunchList& list, const Pass& pass) { return add_if<CountBand, CountTones>(list, pass); }

bool select_tone_curves(LaunchList& list, const Pass& pass) {
  return add_if<AddUpBands, SumBands>(list, pass) || add_if<CurvesInCells, ApplyCurves, AnyWriter>(list, pass) ||
         add_if<MakeCurve<EqualizeCurve>, EqualizeCurve>(list, pass) ||
         add_if<MakeCurve<ClaheCurve>, ClaheCurve>(list, pass);
}

}  // namespace tt::cuda
