#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/convolve.cuh"

namespace tt::cuda {

bool select_convolve(LaunchList& list, const Pass& pass) {
  using namespace convolve;
  const Convolve* const filter = pass.as<Convolve>();
  if (filter == nullptr || filter->keeps_alpha) return false;
  const auto& kernel = filter->kernel;
  using Small = Matrix<25>;
  using General = ConvolveTile<0, decltype(Convolve::kernel)>;
  if (kernel.rows > 5 || (kernel.columns != 3 && kernel.columns != 5))
    return add_in_bands<General>(list, pass, *filter);
  return kernel.columns == 3 ? add_in_bands<ConvolveTile<3, Small>>(list, pass, *filter)
                             : add_in_bands<ConvolveTile<5, Small>>(list, pass, *filter);
}

}  // namespace tt::cuda
