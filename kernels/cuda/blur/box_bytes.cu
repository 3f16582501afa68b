#include "kernels/cuda/blur/box_bytes.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {

bool select_running_sums(LaunchList& list, const Pass& pass) {
  using namespace running_sums;
  const Box* const box = pass.as<Box>();
  if (box == nullptr || box->radius > max_radius || !reads_rgba8(list, pass)) return false;
  // Rows a thread. Each starts by summing a whole window, and longer ones leave too few threads.
  constexpr int segment = 128;
  const int sums = list.add_scratch(list.desc(pass.inputs[0]).with_channels(4).with_sample(Sample::u16));
  add<PlainWriter<>>(list, pass.writing(sums), SumRows{box->radius},
                     {grid_for(list, pass, results_of(box->radius), 2), {SumRows::threads}});
  return add(list, pass.reading(sums), SumColumns{box->radius, segment},
             {grid_for(list, pass, SumColumns::threads, segment), {SumColumns::threads}});
}

}  // namespace tt::cuda
