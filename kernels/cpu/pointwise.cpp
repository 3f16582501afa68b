#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

void run(const BoundLaunch& launch) {
  const ImageDesc& desc = launch.out.view.desc;
  in_parallel(launch, desc.height, desc.width, [&](int y, std::span<Rgba> row) {
    read_row(launch.source(), 0, y, row);
    write_row(launch.out, 0, y, row);
  });
}

}  // namespace

const Kernel pointwise_rows{"pointwise_rows", [](const Pass& pass) { return pass.pointwise(); }, run};

}  // namespace tt::cpu
