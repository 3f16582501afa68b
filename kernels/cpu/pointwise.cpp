#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

void run(const Launch& launch) {
  const ImageDesc& desc = launch.out.view.desc;
  in_parallel(launch, desc.height, desc.width, [&](int y, std::span<Rgba> row) {
    read_row(launch.source(), 0, y, row);
    write_row(launch.out, 0, y, row);
  });
}

}  // namespace

const TunedKernel pointwise_rows{[](const Launch& launch) { return !launch.gather->has_value(); }, run};

}  // namespace tt::cpu
