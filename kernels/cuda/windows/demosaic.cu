#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/demosaic.cuh"

namespace tt::cuda {
namespace {

template <int Red>
bool add_if(LaunchList& list, const Pass& pass, const Demosaic& filter) {
  if (static_cast<int>(filter.pattern) != Red) return false;
  const Job job = job_of(list, pass);
  return append(list, filter.method == Demosaic::Method::malvar
                          ? generated_launch(pass, DemosaicQuads<Red, true>::set_up(filter, job))
                          : generated_launch(pass, DemosaicQuads<Red, false>::set_up(filter, job)));
}

}  // namespace

// The reference kernel is the precompiled one.
bool select_demosaic(LaunchList& list, const Pass& pass) {
  const Demosaic* const filter = pass.as<Demosaic>();
  return filter != nullptr && list.target.generates &&
         (add_if<0>(list, pass, *filter) || add_if<1>(list, pass, *filter) || add_if<2>(list, pass, *filter) ||
          add_if<3>(list, pass, *filter));
}

}  // namespace tt::cuda
