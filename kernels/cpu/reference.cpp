#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {

void run_reference(const Launch& launch) {
  const auto for_each_pixel = [](const Launch& bound, const auto& gather) {
    const ImageDesc& desc = bound.out.view.desc;
    in_parallel(bound, desc.height, desc.width, [&](int y, std::span<Rgba> row) {
      for (int x = 0; x < desc.width; ++x) row[x] = gather(bound.in, x, y);
      write_row(bound.out, 0, y, row);
    });
  };
  run_shared(launch, for_each_pixel, GatherTypes{});
}

}  // namespace tt::cpu
