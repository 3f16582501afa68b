#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// The result format and the read settings of a filter, or of a part of a recipe, for a given input.
struct PlannedPart {
  ImageDesc result;
  Border border = Border::clamp;
  bool premultiply = false;  ///< The part reads colours premultiplied by alpha.
};

/// Calls the part's `prepare` and works out its result, which is f32 unless the part only selects input values.
template <class Part>
PlannedPart plan_part(Part& part, const ImageDesc& input) {
  if constexpr (requires { part.prepare(input); }) part.prepare(input);
  PlannedPart planned{input};
  ImageDesc& result = planned.result;
  if constexpr (requires { part.output(input); }) result = part.output(input);
  if constexpr (!requires { Part::picks; }) result.format.sample = Sample::f32;
  if constexpr (!Pointwise<Part>) {
    if constexpr (requires { part.border; }) planned.border = part.border;
    // A zero border is transparent, so it gives an opaque image soft edges.
    [[maybe_unused]] const bool softened = result.alpha == Alpha::opaque && planned.border == Border::zero;
    if constexpr (requires { Part::averages; }) {
      planned.premultiply = result.transparent() || softened;
      if (planned.premultiply) result.alpha = Alpha::premultiplied;
    } else if constexpr (requires { Part::picks; }) {
      if (softened) result.alpha = Alpha::straight;
    }
  }
  return planned;
}

}  // namespace tt
