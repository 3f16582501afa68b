#include "kernels/bound_launch.hpp"

#include <algorithm>

namespace tt {

BoundLaunch::BoundLaunch(const Launch& launch, std::span<const ImageView> images, Time time, std::stop_token stop)
    : pass(launch.pass),
      images(images),
      out{.view = images[pass.output],
          .lanes = images[pass.output].desc.lanes(),
          .first_lanes = pass.first_lanes,
          .step_count = static_cast<int>(launch.encoded_steps.size())},
      vertical(launch.vertical),
      time(time),
      stop(std::move(stop)) {
  for (std::size_t i = 0; i < std::min<std::size_t>(pass.inputs.size(), Readers::capacity); ++i)
    in.readers[i] = reader(i);
  Reader* next = out.inputs;
  for (const Step& step : pass.steps) {
    for (const int image : step.inputs) *next++ = {images[image], images[image].desc.lanes(), pass.border};
  }
  std::ranges::copy(launch.encoded_steps, out.steps);
}

}  // namespace tt
