#pragma once

#include <span>
#include <stop_token>

#include "kernels/launch.hpp"
#include "kernels/sdk/writer.hpp"

namespace tt {

inline Reader reader_for(const Pass& pass, const ImageView& view) {
  return Reader::of(view, pass.border, pass.premultiply);
}

/// A launch of a precompiled kernel, bound to its images. CPU kernels and user kernels receive one.
struct BoundLaunch {
  /// `images` is indexed by the launch's image numbers.
  BoundLaunch(const Launch& launch, std::span<const ImageView> images, Time time, std::stop_token stop);

  const Pass& pass;
  std::span<const ImageView> images;
  Readers in{};
  Writer out;
  bool vertical;
  Time time;
  std::stop_token stop;

  /// Makes a reader for any input of the pass. `in` has room for only the first few.
  Reader reader(std::size_t input) const { return reader_for(pass, images[pass.inputs.at(input)]); }
  const Reader& source() const { return in.readers[0]; }

  template <class Value>
  const Value* as() const {
    return pass.as<Value>();
  }
};

}  // namespace tt
