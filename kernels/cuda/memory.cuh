// The loads and stores of generated kernels, for each layout in kernels/layout.hpp. Each layout type has
//
//   Sample, channels            the type and the number of a pixel's samples
//   Quad load(place, x, y)      loads four raw pixels inside the image; `at(pixel, channel)` decodes one sample
//   Rgba pixel(place, x, y)     loads one pixel into the first lanes; a position outside the image is clamped
//   store(place, x, y, pixels)  stores one pixel or four inside the image
//
// Loading is separate from decoding, so that a kernel can prefetch its next rows while it computes.
#pragma once

#include "core/pixels/number.hpp"
#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

/// The memory of one item of a batch.
struct Place {
  const ImageView& view;
  unsigned char* data;

  TT_DEVICE unsigned char* row(int y) const { return data + y * view.pitch; }
};

/// `Count` adjacent samples held in registers, which are loaded and stored up to `Alignment` bytes at a time.
template <class T, int Count, int Alignment>
struct Samples {
  static constexpr int bytes = Count * sizeof(T);
  static constexpr int access = lesser(Alignment, bytes & -bytes);
  static constexpr int word_bytes = lesser(access, 4);
  using Access = SurfaceWord<access>;
  unsigned words[bytes / word_bytes];

  /// Loads the samples through `fetch(byte)`, which returns the `Access` word at that byte offset.
  TT_DEVICE void load_with(auto fetch) {
#pragma unroll
    for (int i = 0; i < bytes / access; ++i) {
      const Access loaded = fetch(i * access);
      if constexpr (access > 4) {
        memcpy(&words[i * access / 4], &loaded, access);
      } else {
        words[i] = loaded;
      }
    }
  }

  TT_DEVICE void load(const unsigned char* from) {
    load_with([&](int byte) { return *reinterpret_cast<const Access*>(from + byte); });
  }

  TT_DEVICE static void store(unsigned char* to, const T (&samples)[Count]) {
    struct Accesses {
      Access at[bytes / access];
    };
    const auto all = bits_as<Accesses>(samples);
#pragma unroll
    for (int i = 0; i < bytes / access; ++i) reinterpret_cast<Access*>(to)[i] = all.at[i];
  }

  TT_DEVICE T raw(int i) const {
    if constexpr (sizeof(T) > word_bytes) {
      SurfaceWord<word_bytes> parts[sizeof(T) / word_bytes];
#pragma unroll
      for (int k = 0; k < sizeof(T) / word_bytes; ++k) parts[k] = words[i * sizeof(T) / word_bytes + k];
      return bits_as<T>(parts);
    } else {
      return bits_as<T>(words[i * sizeof(T) / word_bytes] >> i * sizeof(T) % word_bytes * 8);
    }
  }

  TT_DEVICE float value(int i) const {
    if constexpr (is_same<T, unsigned char>) {
      return decode_byte(words[i / word_bytes], i % word_bytes);
    } else if constexpr (is_same<T, unsigned short>) {
      return word_bytes == 1 ? decode_short(raw(i), 0) : decode_short(words[2 * i / word_bytes], 2 * i % word_bytes);
    } else if constexpr (is_same<T, Half>) {
      return to_float(raw(i));
    } else {
      return static_cast<float>(raw(i));
    }
  }
};

/// Four pixels held as `Parts` runs of samples. A run is one channel, one sample or the whole quad, by layout.
template <class Memory, class Run, int Parts>
struct QuadOf {
  Run parts[Parts];

  TT_DEVICE auto raw(int pixel, int channel) const {
    return parts[Memory::part(pixel, channel)].raw(Memory::index(pixel, channel));
  }
  TT_DEVICE float at(int pixel, int channel) const {
    return parts[Memory::part(pixel, channel)].value(Memory::index(pixel, channel));
  }
};

/// The position of a channel in memory. With `Bgr`, red and blue are swapped.
template <bool Bgr>
TT_DEVICE constexpr int slot_of(int channel) {
  return Bgr && channel % 2 == 0 ? 2 - channel : channel;
}

template <class T, int Channels, bool Bgr, int Alignment>
struct Interleaved;

/// The stored layout: a GL texture, a CUDA array or pitched memory, with a texture object.
template <class T, int Channels>
struct Textured {
  using Sample = T;
  static constexpr int channels = Channels;
  using Run = Samples<T, 4 * Channels, 16>;
  using Quad = QuadOf<Textured, Run, 1>;

  TT_DEVICE static constexpr int part(int /*pixel*/, int /*channel*/) { return 0; }
  TT_DEVICE static constexpr int index(int pixel, int channel) { return pixel * Channels + channel; }

  TT_DEVICE static Quad load(Place place, int x, int y) {
    Quad quad;
    quad.parts[0].load_with(
        [&](int byte) { return load_word<typename Run::Access>(place.view, x * Channels * sizeof(T) + byte, y); });
    return quad;
  }

  TT_DEVICE static Rgba pixel(Place place, int x, int y) {
    const float4 v = tex2D<float4>(place.view.texture, x, y);
    return {v.x, v.y, v.z, v.w};
  }

  /// Reads a pixel for a warp whose threads read far apart. It bypasses the texture unit where it can, as that would
  /// serve only about one such thread per clock.
  TT_DEVICE static Rgba scattered_pixel(Place place, int x, int y) {
    return place.view.surface != 0 ? pixel(place, x, y)
                                   : Interleaved<T, Channels, false, Channels * sizeof(T)>::pixel(place, x, y);
  }

  template <class Word>
  TT_DEVICE static Word word(Place place, int x, int y) {
    return load_word<Word>(place.view, x * Channels * sizeof(T), y);
  }

  template <int Count>
  TT_DEVICE static void store(Place place, int x, int y, const T (&pixels)[Count][Channels]) {
    store_value(place.view, x * Channels * sizeof(T), y, pixels);
  }
};

template <class T, int Channels, bool Bgr, int Alignment>
struct Interleaved {
  using Sample = T;
  static constexpr int channels = Channels;
  static constexpr int pixel_bytes = Channels * sizeof(T);
  using Quad = QuadOf<Interleaved, Samples<T, 4 * Channels, Alignment>, 1>;

  TT_DEVICE static constexpr int part(int /*pixel*/, int /*channel*/) { return 0; }
  TT_DEVICE static constexpr int index(int pixel, int channel) { return pixel * Channels + slot_of<Bgr>(channel); }

  TT_DEVICE static Quad load(Place place, int x, int y) {
    Quad quad;
    quad.parts[0].load(place.row(y) + x * pixel_bytes);
    return quad;
  }

  TT_DEVICE static Rgba pixel(Place place, int x, int y) {
    Samples<T, Channels, Alignment> samples;
    samples.load(place.row(clamped(y, 0, place.view.desc.height - 1)) +
                 clamped(x, 0, place.view.desc.width - 1) * pixel_bytes);
    float values[4]{};
#pragma unroll
    for (int i = 0; i < Channels; ++i) values[i] = samples.value(slot_of<Bgr>(i));
    return {values[0], values[1], values[2], values[3]};
  }

  template <class Word>
    requires(!Bgr && sizeof(Word) <= Alignment && sizeof(Word) % pixel_bytes == 0)
  TT_DEVICE static Word word(Place place, int x, int y) {
    return *reinterpret_cast<const Word*>(place.row(y) + x * pixel_bytes);
  }

  template <int Count>
  TT_DEVICE static void store(Place place, int x, int y, const T (&pixels)[Count][Channels]) {
    T samples[Count * Channels];
#pragma unroll
    for (int i = 0; i < Count * Channels; ++i)
      samples[index(i / Channels, i % Channels)] = pixels[i / Channels][i % Channels];
    Samples<T, Count * Channels, Alignment>::store(place.row(y) + x * pixel_bytes, samples);
  }
};

/// Planar or strided memory. With `Dense` rows, four samples of a plane are one access. Otherwise any strides work.
template <class T, int Channels, bool Bgr, int Alignment, bool Dense>
struct SeparateChannels {
  using Sample = T;
  static constexpr int channels = Channels;
  static constexpr int run = Dense ? 4 : 1;
  using Quad = QuadOf<SeparateChannels, Samples<T, run, Alignment>, 4 / run * Channels>;

  TT_DEVICE static constexpr int part(int pixel, int channel) { return pixel / run * Channels + channel; }
  TT_DEVICE static constexpr int index(int pixel, int /*channel*/) { return pixel % run; }

  TT_DEVICE static unsigned char* address(Place place, int x, int y, int channel) {
    const Strides& strides = place.view.strides;
    return place.row(y) + x * (Dense ? static_cast<long long>(sizeof(T)) : strides.column) +
           slot_of<Bgr>(channel) * strides.channel;
  }

  TT_DEVICE static Quad load(Place place, int x, int y) {
    Quad quad;
#pragma unroll
    for (int i = 0; i < 4 / run * Channels; ++i) quad.parts[i].load(address(place, x + i / Channels, y, i % Channels));
    return quad;
  }

  TT_DEVICE static Rgba pixel(Place place, int x, int y) {
    x = clamped(x, 0, place.view.desc.width - 1);
    y = clamped(y, 0, place.view.desc.height - 1);
    float values[4]{};
#pragma unroll
    for (int i = 0; i < Channels; ++i) {
      Samples<T, 1, Alignment> sample;
      sample.load(address(place, x, y, i));
      values[i] = sample.value(0);
    }
    return {values[0], values[1], values[2], values[3]};
  }

  template <int Count>
  TT_DEVICE static void store(Place place, int x, int y, const T (&pixels)[Count][Channels]) {
    constexpr int length = lesser(run, Count);
#pragma unroll
    for (int i = 0; i < Count / length * Channels; ++i) {
      T samples[length];
#pragma unroll
      for (int k = 0; k < length; ++k) samples[k] = pixels[i / Channels + k][i % Channels];
      Samples<T, length, Alignment>::store(address(place, x + i / Channels, y, i % Channels), samples);
    }
  }
};

template <class T, int Channels, bool Bgr, int Alignment>
using Planar = SeparateChannels<T, Channels, Bgr, Alignment, true>;

template <class T, int Channels, bool Bgr, int Alignment>
using Strided = SeparateChannels<T, Channels, Bgr, Alignment, false>;

}  // namespace tt::cuda
