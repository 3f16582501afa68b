// The reference kernel of every pass: the filter's own function, run for each pixel or, if the pass is separable, for
// each axis in turn. Both devices have it.
#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Runs a separable pass along one axis.
template <class Part>
struct AlongAxis {
  Part part;
  bool vertical;

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    return part.along([&](int i) { return image(vertical ? x : i, vertical ? i : y); }, vertical ? y : x);
  }
};

/// The gather of a pointwise pass.
struct ReadPixel {
  TT_HD Rgba operator()(const auto& image, int x, int y) const { return image(x, y); }
};

/// Calls `function` with the operation's value if its type is one of `Gathers`, and otherwise with `ReadPixel`.
/// nvcc 12.4 cannot compile it with `auto` parameters.
template <class Operation, class Function, class... Gathers>
void with_gather(const Operation& operation, List<Gathers...> /*types*/, Function function) {
  const auto call = [&]<class Gather>(const Gather* gather) {
    if constexpr (!WholeImage<Gather>) {
      if (gather != nullptr) function(*gather);
    }
    return gather != nullptr;
  };
  if (!(call(operation.template as<Gathers>()) || ...)) function(ReadPixel{});
}

}  // namespace tt
