#include "kernels/reference.hpp"

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

void for_each_pixel(const BoundLaunch& launch, const auto& gather) {
  const ImageDesc& desc = launch.out.view.desc;
  in_parallel(launch, desc.height, desc.width, [&](int y, std::span<Rgba> row) {
    for (int x = 0; x < desc.width; ++x) row[x] = gather(launch.in, x, y);
    write_row(launch.out, 0, y, row);
  });
}

void run(const BoundLaunch& launch) {
  with_gather(launch.pass.operation, GatherTypes{}, [&]<class Gather>(const Gather& gather) {
    if constexpr (Separable<Gather>) {
      const auto part = axis_of(gather, launch.vertical);
      for_each_pixel(launch, AlongAxis<decltype(part)>{part, launch.vertical});
    } else {
      for_each_pixel(launch, gather);
    }
  });
}

bool is_separable(const Pass& pass) {
  bool separable = false;
  with_gather(pass.operation, GatherTypes{}, [&]<class Gather>(const Gather&) { separable = Separable<Gather>; });
  return separable;
}

}  // namespace

const Kernel reference_lines{"reference_lines", is_separable, run, true, true};
const Kernel reference_pixels{"reference_pixels", [](const Pass&) { return true; }, run, true};

}  // namespace tt::cpu
