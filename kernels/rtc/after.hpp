// Goes after a user's file, and makes what the host calls. It is no part of the program's own build.
// TT_FILTER and TT_FILTER_NAME name the file's struct, and TT_KERNEL its `__global__` function, if it has one.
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
/// The stage's input, then its other images.
struct Images {
  Texture<> all[Description<Filter>::image_count];

  TT_HD const Texture<>& operator[](Input input) const { return all[1 + input.slot]; }
};

/// What a gather reads.
struct Sampler {
  const Images& images;
  int width = images.all[0].width;
  int height = images.all[0].height;

  TT_HD Rgba operator()(int x, int y) const { return images.all[0](x, y); }
  TT_HD Rgba between(float x, float y) const { return images.all[0].between(x, y); }
  TT_HD const Texture<>& operator[](Input input) const { return images[input]; }
};

/// Where a pointwise filter is.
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
/// A texel's bytes, which are the first of `bits`.
template <int Size>
__device__ void store(const ImageView& out, int x, int y, uint4 bits) {
  using Word = SurfaceWord<Size>;
  Word word;
  memcpy(&word, &bits, Size);
  if (out.surface != 0) {
    surf2Dwrite(word, out.surface, x * Size, y);
  } else {
    out.row<Word>(y)[x] = word;
  }
}

/// Stores `colour_at(x, y)` for this thread's pixel.
__device__ void fill(const Reader& out, auto colour_at) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.view.desc.width || y >= out.view.desc.height) return;
  // Going by sample type and then by size, not by each of the twelve formats, keeps the compiler's time short.
  const Format format = out.view.desc.format;
  Rgba c = colour_at(x, y);
  if (format.channels < 3) c = decode(encode_colour<Texel<float, 2>>(c, out.lanes), Lanes::pair);
  uint4 bits{};
  with_sample_type(format.sample, [&]<class T>(T) {
    const auto texel = encode<Texel<T, 4>>(c, out.lanes);
    memcpy(&bits, &texel, sizeof(texel));
  });
  switch (format.pixel_size()) {
    case 1: return store<1>(out.view, x, y, bits);
    case 2: return store<2>(out.view, x, y, bits);
    case 4: return store<4>(out.view, x, y, bits);
    case 8: return store<8>(out.view, x, y, bits);
    default: return store<16>(out.view, x, y, bits);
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
/// What is left of this was never written: NaN in floats, and in integers a chequer of magenta and black.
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
