// Appended to a user's kernel file to define the entry points that the host calls. It is not compiled into texeltap
// itself. TT_FILTER and TT_FILTER_NAME name the file's struct, and TT_KERNEL its `__global__` function, if it has one.
#pragma once

namespace tt::rtc {

using Filter = TT_FILTER;

#ifdef TT_KERNEL
constexpr auto shape = Header::Shape::global;
constexpr bool takes_filter(void (*)(Filter)) { return true; }
constexpr bool takes_filter(...) { return false; }
static_assert(takes_filter(static_cast<decltype(&TT_KERNEL)>(nullptr)),
              "the kernel takes the file's last struct, " TT_FILTER_NAME ", by value, and nothing else");
#else
/// The stage's main input, followed by its other input images.
struct Images {
  Texture<> all[Description<Filter>::image_count];

  TT_HD const Texture<>& operator[](Input input) const { return all[1 + input.slot]; }
};

/// The `image` argument of a user's gather.
struct Sampler {
  const Images& images;
  int width = images.all[0].width;
  int height = images.all[0].height;

  TT_HD Rgba operator()(int x, int y) const { return images.all[0](x, y); }
  TT_HD Rgba between(float x, float y) const { return images.all[0].between(x, y); }
  TT_HD const Texture<>& operator[](Input input) const { return images[input]; }
};

/// The `at` argument of a user's pointwise filter: the pixel's position, and the other inputs at that position.
struct Place {
  const Images& images;
  int x;
  int y;
  int width = images.all[0].width;
  int height = images.all[0].height;

  TT_HD Rgba operator()(Input input) const { return images[input](x, y); }
};

template <class Any>
concept Gather = requires(const Any filter, Sampler image) { filter(image, 0, 0); };

constexpr auto shape = Gather<Filter> ? Header::Shape::gather : Header::Shape::pointwise;

template <class Any>
TT_HD Rgba run_prepared(const Any& filter, const Images& images, int x, int y, Lanes lanes) {
  if constexpr (Gather<Any>) {
    return filter(Sampler{images}, x, y);
  } else {
    const Rgba c = images.all[0](x, y);
    Rgba result{};
    if constexpr (requires { filter(c); }) {
      result = filter(c);
    } else {
      constexpr bool takes_place = requires(Place at) { filter(c, at); };
      static_assert(takes_place, "the file's last struct, " TT_FILTER_NAME
                                 ", needs a const operator() of (Rgba c), (Rgba c, const auto& at) or (const "
                                 "auto& image, int x, int y)");
      if constexpr (takes_place) result = filter(c, Place{images, x, y});
    }
    const bool keeps_alpha = !requires { Any::sets_alpha; } && lanes != Lanes::four;
    return {result.r, result.g, result.b, keeps_alpha ? c.a : result.a};
  }
}

template <class Any>
TT_HD Rgba run(const Any& filter, const Images& images, int x, int y, Lanes lanes) {
  if constexpr (requires(Any copy) { copy.prepare(ImageDesc{}); }) {
    Any prepared = filter;
    prepared.prepare(images.all[0].reader.view.desc);
    return run_prepared(prepared, images, x, y, lanes);
  } else {
    return run_prepared(filter, images, x, y, lanes);
  }
}
#endif

constexpr Description<Filter> description{shape};

#ifdef __CUDACC__
// Compile time grows with code size, so all twelve pixel formats share one code path for as long as possible.

/// Packs four channels into the bits that `encode` would give, starting at the first byte of the result.
__device__ uint4 bits_of(Rgba c, Sample sample) {
  const float top = sample == Sample::u8 ? 255.0F : 65535.0F;
  const auto narrow = [&](float value) {
    const unsigned half = to_half(value).bits;
    const auto integer = bits_as<unsigned>(saturated(value) * top + integer_bias);
    return sample == Sample::f16 ? half : integer;
  };
  const uint2 shorts{__byte_perm(narrow(c.r), narrow(c.g), 0x5410), __byte_perm(narrow(c.b), narrow(c.a), 0x5410)};
  uint4 bits = bits_as<uint4>(c);
  if (sample != Sample::f32) bits.x = shorts.x, bits.y = shorts.y;
  if (sample == Sample::u8) bits.x = __byte_perm(shorts.x, shorts.y, 0x6420);
  return bits;
}

/// Calls `put` with the first `size` bytes of `bits`.
__device__ void with_word(uint4 bits, int size, auto put) {
  if (size == 4) return put(bits.x);
  if (size == 8) return put(uint2{bits.x, bits.y});
  if (size == 16) return put(bits);
  size == 2 ? put(static_cast<unsigned short>(bits.x)) : put(static_cast<unsigned char>(bits.x));
}

/// Stores `colour_at(x, y)` for this thread's pixel.
__device__ void fill(const Reader& out, auto colour_at) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.view.desc.width || y >= out.view.desc.height) return;
  const Format format = out.view.desc.format;
  Rgba c = colour_at(x, y);
  if (format.channels < 3) c = decode(encode_colour<Texel<float, 2>>(c, out.lanes), Lanes::pair);
  if (out.lanes == Lanes::rgb) c.a = 1;
  const uint4 bits = bits_of(c, format.sample);
  const int size = format.pixel_size();
  if (out.view.surface != 0) {
    with_word(bits, size, [&](auto word) { surf2Dwrite(word, out.view.surface, x * size, y); });
  } else {
    unsigned char* const place = out.view.row<unsigned char>(y) + x * size;
    with_word(bits, size, [&]<class Word>(Word word) { *reinterpret_cast<Word*>(place) = word; });
  }
}

extern "C" {
__device__ Description<Filter> texeltap_description = description;

#ifndef TT_KERNEL
__global__ void texeltap_pixels(const __grid_constant__ Filter filter, const __grid_constant__ Images images,
                                const __grid_constant__ Reader out) {
  fill(out, [&](int x, int y) { return run(filter, images, x, y, out.lanes); });
}
#elif defined(TT_CHECKED)
/// Pre-fills the result so that unwritten pixels show: NaN for floats, a magenta and black chequerboard for integers.
__global__ void texeltap_mark(const __grid_constant__ Reader out) {
  fill(out, [&](int x, int y) {
    const auto on = static_cast<float>((x / 4 + y / 4) % 2);
    return is_float(out.view.desc.format.sample) ? splat(__int_as_float(0x7FC00000)) : Rgba{on, 0, on, 1};
  });
}
#endif
}
#else
extern "C" {
[[gnu::visibility("default")]] Description<Filter> texeltap_description = description;

[[gnu::visibility("default")]] void texeltap_allow_prints(int count) { prints_left = count; }

[[gnu::visibility("default")]] void texeltap_row(const Filter& filter, const Images& images, int y, int width,
                                                 Lanes lanes, Rgba* row) {
  for (int x = 0; x < width; ++x) {
    Rgba c = run(filter, images, x, y, lanes);
    if (lanes <= Lanes::gray_alpha && (c.r != c.g || c.g != c.b)) c.r = luma(c);
    row[x] = c;
  }
}
}
#endif

}  // namespace tt::rtc
