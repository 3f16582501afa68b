#include <algorithm>

#include "kernels/cuda/blur/blur_tensor.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

using namespace tensor_blur;

template <int Blocks>
bool add_blur(LaunchList& list, const Pass& pass, const auto& filter) {
  using Plain = PlainWriter<Bytes<4>>;
  Job job = job_of(list, pass);
  job.light = list.needs_generated_kernel(pass) || Plain::suits(list, pass);
  return append(list, launch_of<Plain, AnyWriter>(list, pass, TensorBlur<Blocks>::set_up(filter, job)));
}

template <class Blur>
bool add_blur_if(LaunchList& list, const Pass& pass) {
  const Blur* const filter = pass.as<Blur>();
  if (filter == nullptr || filter->radius > SymmetricBlur::max_radius) return false;
  if (filter->radius <= 8) return add_blur<2>(list, pass, *filter);
  if (filter->radius <= 16) return add_blur<3>(list, pass, *filter);
  if (filter->radius <= 24) return add_blur<4>(list, pass, *filter);
  return filter->radius <= 32 ? add_blur<5>(list, pass, *filter) : add_blur<max_blocks>(list, pass, *filter);
}

}  // namespace

bool blurs_computed_bytes(const LaunchList& list, const Pass& pass) {
  const SymmetricBlur* const blur = pass.as<SymmetricBlur>();
  const Pass* const steps = pass.maker_of(pass.inputs[0]);
  return blur != nullptr && blur->radius <= 16 && steps != nullptr && steps->pointwise() && !pass.premultiply &&
         pass.border != Border::zero && has_rgba8_quads(list.images[steps->inputs[0]]) &&
         std::all_of(steps->steps.begin(), steps->steps.end(),
                     [](const Step& step) { return step.filter.keeps_unit_range; });
}

bool select_tensor_blur(LaunchList& list, const Pass& pass) {
  if (blurs_computed_bytes(list, pass)) {
    const SymmetricBlur& blur = *pass.as<SymmetricBlur>();
    const Job job = job_of(list, pass);
    return append(list, blur.radius <= 8 ? generated_launch(pass, TensorBlur<2, true>::set_up(blur, job))
                                         : generated_launch(pass, TensorBlur<3, true>::set_up(blur, job)));
  }
  if (is_exact_box(pass)) return false;
  return reads_rgba8(list, pass) && (add_blur_if<Box>(list, pass) || add_blur_if<SymmetricBlur>(list, pass));
}

}  // namespace tt::cuda
