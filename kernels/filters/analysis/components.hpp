#pragma once

#include "kernels/filters/analysis/mask.hpp"

namespace tt {

struct Components {
  static constexpr About about{"components", "Analysis",
                               "Labels the connected regions of non-zero pixels 1, 2, 3 and so on, in raster order, as "
                               "f32. More than 2^24 regions are an error."};
  static constexpr bool measures = true;
  static constexpr bool whole_image = true;
  static constexpr int most_regions = 1 << 24;  ///< A float holds every whole number up to this.
  static constexpr const char* too_many = "components: there are more than 2^24 regions, which f32 cannot label";
  Neighbours connectivity = Neighbours::eight;

  static constexpr void describe(auto& param) {
    param(&Components::connectivity,
          {.key = "connectivity", .choices = "4|8", .help = "With 8, pixels that touch at a corner are connected."});
  }

  static ResultScale result_scale() { return ResultScale::labels; }
  static ImageDesc output(ImageDesc input) { return {input.width, input.height, {Sample::f32, 1}}; }
  static float cost() { return 8; }

  /// Whether an image of this size can hold too many regions.
  bool may_overflow(const ImageDesc& desc) const {
    const long long most = connectivity == Neighbours::four
                               ? (desc.pixels() + 1) / 2
                               : 1LL * divide_up(desc.width, 2) * divide_up(desc.height, 2);
    return most > most_regions;
  }
};

}  // namespace tt
