#include "kernels/cuda/library_calls.hpp"
#include "kernels/cuda/select.cuh"
#include "kernels/cuda/whole_image/components.cuh"
#include "kernels/cuda/whole_image/percentiles.cuh"

namespace tt::cuda {
namespace {

void add_host_call(LaunchList& list, const Pass& pass, const char* name, Launch::HostCall call) {
  list.launches.push_back(
      {.pass = pass, .kernel = name, .config = {.grid = {1, 1, list.entries}}, .cost = pass.cost, .host_call = call});
}

}  // namespace

bool select_components(LaunchList& list, const Pass& pass) {
  using namespace components;
  const Components* const filter = pass.as<Components>();
  if (filter == nullptr) return false;
  const int mask = pass.inputs[0];
  const ImageDesc floats = Components::output(list.desc(mask));
  const int parents = list.add_scratch(floats, mask, mask);
  const int ranks = list.add_scratch(floats, mask, mask);
  add<PlantRuns, PlainWriter<>>(list, pass.writing(parents), *filter);
  add<JoinRuns, PlainWriter<>>(list, pass.reading(parents).writing(parents), *filter);
  add<RankRoots, PlainWriter<>>(list, pass.reading(parents).writing(ranks), *filter);
  add<AddUpRows, PlainWriter<>>(list, pass.reading(ranks).writing(ranks), *filter);
  if (filter->may_overflow(floats) && !list.target.exported)
    add_host_call(list, pass.reading(ranks).writing(ranks), "a check of the number of regions", check_region_count);
  Pass last = pass.reading(parents);
  last.inputs.push_back(ranks);
  return add<WriteLabels>(list, last, *filter);
}

bool select_count_digits(LaunchList& list, const Pass& pass) {
  const CountDigits* const count = pass.as<CountDigits>();
  return count != nullptr && add<CountBandDigits, PlainWriter<Texel<float, 4>>>(list, pass, *count);
}

bool select_fourier(LaunchList& list, const Pass& pass) {
  if (pass.as<FourierTransform>() == nullptr) return false;
  add_host_call(list, pass, "cuFFT", transform_with_cufft);
  return true;
}

}  // namespace tt::cuda
