#include "kernels/cuda/blur/box_bytes.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_running_sums(LaunchList& list, const Pass& pass) {
  using namespace running_sums;
  const Box* const box = pass.as<Box>();
  if (box == nullptr || box->radius > max_radius || !reads_rgba8(list, pass)) return false;
  const int source = pass.inputs[0];
  const int sums = list.add_scratch(list.desc(source).with_channels(4).with_sample(Sample::u16), source, source);
  add<SumRows, PlainWriter<>>(list, pass.writing(sums), *box);
  return add<SumColumns>(list, pass.reading(sums), *box);
}

}  // namespace tt::cuda
