// The output side of precompiled kernels: it runs the fused pointwise steps, which are dispatched at run time. Each
// back end adds the rounding and the store.
#pragma once

#include "kernels/catalogue.hpp"
#include "kernels/sdk/patch.hpp"
#include "kernels/sdk/reader.hpp"
#include "kernels/sdk/step.hpp"

namespace tt {

/// The `at` argument of a pointwise filter: the pixel's position, and the image parameters at that position.
struct Position {
  int x;
  int y;
  const Reader* inputs;

  /// Reads an image parameter at this position, clamped because a patch may extend beyond the image.
  TT_HD Rgba operator()(Input input) const {
    const Reader& reader = inputs[input.slot];
    const ImageDesc& desc = reader.view.desc;
    return reader.interpret(reader.stored(lesser(x, desc.width - 1), lesser(y, desc.height - 1)));
  }
};

struct Writer {
  ImageView view{};
  Lanes lanes = Lanes::four;        ///< The channel layout of `view`.
  Lanes first_lanes = Lanes::four;  ///< The channel layout of the pixels before the steps run.
  int step_count = 0;
  EncodedStep steps[EncodedStep::max_steps]{};
  Reader inputs[EncodedStep::max_inputs]{};

  template <class AnyPatch>
  TT_HD void run_steps(AnyPatch& patch) const {
    Lanes current = first_lanes;
    for (int i = 0; i < step_count; ++i) {
      patch.settle(current);
      run_step(StepTypes{}, steps[i], patch);
      current = steps[i].lanes;
    }
    if (step_count > 0) patch.settle(current);
  }

 private:
  template <class... Filters, class AnyPatch>
  TT_HD void run_step(List<Filters...> /*types*/, const EncodedStep& step, AnyPatch& patch) const {
    int kind = 0;
    static_cast<void>(((step.kind == kind++ && run_as<Filters>(step, patch)) || ...));
  }

  template <class Filter, class AnyPatch>
  TT_HD bool run_as(const EncodedStep& step, AnyPatch& patch) const {
    if constexpr (Pointwise<Filter>) {
      const auto filter = bits_as<Filter>(step.filter);
      const Reader* const step_inputs = inputs + step.first_input;
      patch.update(
          [&](Rgba c, int x, int y) { return run_pointwise(filter, c, Position{x, y, step_inputs}, step.lanes); });
    }
    return true;
  }
};

}  // namespace tt
