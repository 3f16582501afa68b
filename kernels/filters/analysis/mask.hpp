#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Whether a pixel is background to the filters that read a mask. Alpha does not count.
TT_HD bool is_zero(Rgba c, Lanes lanes) {
  return c.r == 0 && c.g == 0 && c.b == 0 && (lanes != Lanes::four || c.a == 0);
}

}  // namespace tt
