// How every pass finishes its pixels: the fused pointwise steps. The back ends add rounding and the store.
#pragma once

#include "kernels/catalogue.hpp"
#include "kernels/sdk/reader.hpp"
#include "kernels/sdk/step.hpp"

namespace tt {

/// `Rows` runs of `Columns` neighbouring pixels. Steps work on many pixels at once, so that finding a step's code and
/// loading its values is paid once for all of them.
template <int Rows, int Columns>
struct Patch {
  int x;
  int y;
  int row_step;
  Rgba pixels[Rows][Columns];

  template <class Function>
  TT_HD void update(Function function) {
    TT_UNROLL
    for (int row = 0; row < Rows; ++row) {
      TT_UNROLL
      for (int i = 0; i < Columns; ++i) pixels[row][i] = function(pixels[row][i], x + i, y + row * row_step);
    }
  }

  /// Makes the lanes what storing and loading would make them, so that fusing passes changes no result.
  TT_HD void settle(Lanes lanes) {
    if (lanes >= Lanes::rgba) return;
    if (lanes != Lanes::gray_alpha) update([](Rgba c, int, int) { return Rgba{c.r, c.g, c.b, 1}; });
    if (lanes == Lanes::pair) update([](Rgba c, int, int) { return Rgba{c.r, c.g, 0, c.a}; });
    if (lanes > Lanes::gray_alpha) return;
    update([](Rgba c, int, int) {
      const float v = c.r == c.g && c.g == c.b ? c.g : luma(c);
      return Rgba{v, v, v, c.a};
    });
  }
};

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
  Step steps[Step::max_steps]{};
  Reader inputs[Step::max_inputs]{};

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
  TT_HD void run_step(List<Filters...> /*types*/, const Step& step, AnyPatch& patch) const {
    int kind = 0;
    static_cast<void>(((step.kind == kind++ && run_as<Filters>(step, patch)) || ...));
  }

  template <class Filter, class AnyPatch>
  TT_HD bool run_as(const Step& step, AnyPatch& patch) const {
    if constexpr (Pointwise<Filter>) {
      const auto filter = bits_as<Filter>(step.filter);
      const bool keeps_alpha = !requires { Filter::sets_alpha; } && step.lanes != Lanes::four;
      const Reader* const step_inputs = inputs + step.first_input;
      patch.update([&](Rgba c, int x, int y) {
        const Rgba result = call(filter, c, Position{x, y, step_inputs});
        return Rgba{result.r, result.g, result.b, keeps_alpha ? c.a : result.a};
      });
    }
    return true;
  }

  template <class Filter>
  TT_HD static Rgba call(const Filter& filter, Rgba c, [[maybe_unused]] Position at) {
    if constexpr (requires { filter(c); }) {
      return filter(c);
    } else {
      return filter(c, at);
    }
  }
};

}  // namespace tt
