// How precompiled kernels finish their pixels: the fused pointwise steps, chosen at run time. The devices add rounding
// and the store.
#pragma once

#include "kernels/catalogue.hpp"
#include "kernels/sdk/patch.hpp"
#include "kernels/sdk/reader.hpp"
#include "kernels/sdk/step.hpp"

namespace tt {

/// Where a pointwise filter is.
struct Position {
  int x;
  int y;
  const Reader* inputs;

  /// The pixel of an image parameter here. A patch may overhang the image, hence the clamp.
  TT_HD Rgba operator()(Input input) const {
    const Reader& reader = inputs[input.slot];
    const ImageDesc& desc = reader.view.desc;
    return reader.interpret(reader.stored(lesser(x, desc.width - 1), lesser(y, desc.height - 1)));
  }
};

struct Writer {
  ImageView view{};
  Lanes lanes = Lanes::four;        ///< Of `view`.
  Lanes first_lanes = Lanes::four;  ///< Of the pixels before the steps.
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
