// What a back end's kernels are given, and the tables that they are found in.
#pragma once

#include <any>
#include <span>
#include <stop_token>

#include "kernels/backend.hpp"
#include "kernels/sdk/writer.hpp"

namespace tt {

/// A pass, bound to memory.
struct Launch {
  const std::any* gather;
  Readers in;
  Writer out;
  Backend* backend;  ///< For scratch images, and the stream.
  std::stop_token stop;
  double cost;  ///< As in `Pass`.
  const Pass* pass;
  std::span<const ImageView> images;

  /// Of any of the pass's inputs, where `in` has room for only the first few.
  Reader reader(std::size_t input) const;

  const Reader& source() const { return in.readers[0]; }

  /// The gather, if it has this type.
  template <class Gather>
  const Gather* as() const {
    return std::any_cast<Gather>(gather);
  }
};

/// A row of a back end's table of tuned kernels.
struct TunedKernel {
  bool (*covers)(const Launch&);
  void (*run)(const Launch&);
  bool required = false;  ///< Its pass is `WholeImage`, a measure or a user's, and has no reference kernel.
};

template <class Gather>
bool is(const Launch& launch) {
  return launch.as<Gather>() != nullptr;
}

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

/// Splits a separable pass into two that go through scratch, and calls `run(launch, vertical)` for each. Rows come
/// first, unless the other order needs less scratch.
template <class Run>
void run_each_axis(const Launch& launch, Run run, Sample between = Sample::f32) {
  const Lanes lanes = launch.out.first_lanes;
  const ImageDesc from = launch.source().view.desc.with_sample(between);
  const ImageDesc after_rows = from.with_size(launch.out.view.desc.width, from.height);
  const ImageDesc after_columns = from.with_size(from.width, launch.out.view.desc.height);
  const bool columns_first = after_columns.pixels() < after_rows.pixels();
  const auto scratch = launch.backend->acquire(columns_first ? after_columns : after_rows);
  Launch half = launch;
  half.out.view = scratch->view;
  half.out.lanes = lanes;
  half.out.step_count = 0;
  run(half, columns_first);
  half.in.readers[0] = Reader{.view = scratch->view, .lanes = lanes, .border = launch.source().border};
  half.out = launch.out;
  run(half, !columns_first);
}

/// The version of every pass that both back ends share: `for_each_pixel(launch, gather)` is all that they supply.
template <class ForEachPixel, class... Gathers>
void run_shared(const Launch& launch, ForEachPixel for_each_pixel, List<Gathers...> /*types*/) {
  const auto run_if = [&]<class Gather>(const Gather* gather) {
    if (gather == nullptr) return false;
    if constexpr (Separable<Gather>) {
      run_each_axis(launch, [&](const Launch& half, bool vertical) {
        for_each_pixel(half, AlongAxis<decltype(axis_of(*gather, vertical))>{axis_of(*gather, vertical), vertical});
      });
    } else if constexpr (!WholeImage<Gather>) {
      for_each_pixel(launch, *gather);
    }
    return true;
  };
  if (!(run_if(launch.as<Gathers>()) || ...)) for_each_pixel(launch, ReadPixel{});
}

}  // namespace tt
