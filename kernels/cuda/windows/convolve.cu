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
  const int bytes = (side + kernel.columns) * (side + kernel.rows - 1) * sizeof(Rgba);
  const LaunchConfig config{grid_for(list, pass, side, side), {General::threads}, bytes};
  if (kernel.rows > 5 || (kernel.columns != 3 && kernel.columns != 5))
    return add_in_bands(list, pass, General{kernel}, config);
  return kernel.columns == 3 ? add_in_bands(list, pass, ConvolveTile<3, Small>{bits_as<Small>(kernel)}, config)
                             : add_in_bands(list, pass, ConvolveTile<5, Small>{bits_as<Small>(kernel)}, config);
}

}  // namespace tt::cuda
