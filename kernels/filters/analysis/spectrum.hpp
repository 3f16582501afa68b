#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct PickChannel {
  static constexpr bool local = true;
  static constexpr bool channelwise = true;
  unsigned char structure = 0;  ///< The lane to extract.

  static ImageDesc output(ImageDesc input) { return input.with_channels(1); }
  TT_HD Rgba operator()(const auto& image, int x, int y) const { return splat(lane_of(image(x, y), structure)); }
};

/// The discrete Fourier transform of one channel of floats. A row holds the real and the imaginary part of each
/// frequency from 0 to width / 2. The others follow by symmetry.
struct FourierTransform {
  static constexpr bool whole_image = true;
  static constexpr bool channelwise = true;

  static ImageDesc output(ImageDesc input) { return input.with_size(2 * (input.width / 2 + 1), input.height); }
  static float cost() { return 30; }
};

/// Computes the centred log-magnitude spectrum. The main input is the Fourier transform of the first channel, and the
/// image parameters are those of the second, third and fourth.
struct CentredMagnitudes {
  static constexpr bool channelwise = true;
  int width = 0;
  int height = 0;
  int channels = 1;

  ImageDesc output(ImageDesc input) const { return input.with_size(width, height).with_channels(channels); }
  float cost() const { return static_cast<float>(2 * channels); }

  TT_HD Rgba operator()(const auto& transforms, int x, int y) const {
    const int across = x - width / 2;
    const int down = across < 0 ? height / 2 - y : y - height / 2;
    const int column = 2 * greater(across, -across);
    const int row = down < 0 ? down + height : down;
    const auto magnitude = [&](const auto& transform) {
      return log1pf(hypotf(transform.stored(column, row).r, transform.stored(column + 1, row).r));
    };
    const float first = magnitude(transforms);
    const auto other = [&](int lane) { return lane < channels ? magnitude(transforms[Input{lane - 1}]) : first; };
    return {first, other(1), other(2), other(3)};
  }
};

struct Spectrum {
  static constexpr About about{"spectrum", "Analysis",
                               "ln(1 + magnitude) of each channel's Fourier transform, as f32, with the frequency 0 at "
                               "(width / 2, height / 2)."};
  static constexpr bool measures = true;
  using Passes = List<PickChannel, FourierTransform, CentredMagnitudes>;

  static constexpr void describe(auto& /*param*/) {}
  static ResultScale result_scale() { return ResultScale::unbounded; }

  static const char* input_error(const ImageDesc& input) {
    return input.width < 32768 ? nullptr : "the image may be at most 32767 pixels wide";
  }

  static int plan(auto& passes, int image) {
    const ImageDesc input = passes.desc(image);
    const int channels = colour_channels(input.lanes());
    const auto transform = [&](unsigned char lane) {
      return passes.add(FourierTransform{}, passes.add(PickChannel{lane}, image));
    };
    const int first = transform(0);
    int others[]{first, first, first};
    for (int lane = 1; lane < channels; ++lane) others[lane - 1] = transform(lane);
    return passes.add(CentredMagnitudes{input.width, input.height, channels}, first, others);
  }
};

}  // namespace tt
