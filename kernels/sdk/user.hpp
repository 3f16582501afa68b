// What a user's kernel file can use without including anything. docs/kernels.md describes it.
#pragma once

#include "core/cuda/typed_views.hpp"
#include "kernels/filter.hpp"
#include "kernels/sdk/reader.hpp"

namespace tt {

// `Rgba` operators that the built-in filters do not need, and so are not defined elsewhere.
TT_HD Rgba operator+(float x, Rgba y) { return y + x; }
TT_HD Rgba operator-(float x, Rgba y) { return splat(x) - y; }
TT_HD Rgba operator-(Rgba x) { return x * -1.0F; }
TT_HD Rgba operator*(float x, Rgba y) { return y * x; }
TT_HD Rgba operator/(Rgba x, Rgba y) { return {x.r / y.r, x.g / y.g, x.b / y.b, x.a / y.a}; }
TT_HD Rgba operator/(Rgba x, float y) { return x / splat(y); }
TT_HD Rgba& operator+=(Rgba& x, float y) { return x = x + y; }
TT_HD Rgba& operator-=(Rgba& x, const auto& y) { return x = x - y; }
TT_HD Rgba& operator*=(Rgba& x, const auto& y) { return x = x * y; }
TT_HD Rgba& operator/=(Rgba& x, const auto& y) { return x = x / y; }

/// Declares how a filter's result differs from the stage's input. The size is that of the input, or of the image
/// parameter named by `size_of`, times `scale`, unless `width` or `height` overrides it.
struct ResultSpec {
  const char* size_of = "";
  double scale = 1;
  int width = 0;
  int height = 0;
  int channels = 0;
  Sample sample = static_cast<Sample>(0xFF);  ///< The default, not a valid `Sample`, means the source's type.
};

/// The thread block configuration of a `__global__` kernel. The grid has enough blocks to cover the result.
struct BlockSpec {
  int width = 32;
  int height = 8;
  int pixels_across = 1;  ///< How many pixels one thread writes along x.
  int pixels_down = 1;
  int shared_bytes = 0;  ///< Dynamic shared memory per block.
};

/// Passed instead of an image parameter's spec, to bind the parameter to the previous frame's input or output.
enum class Past : unsigned char { input, output };

/// Passed instead of a spec, to declare a view, a `PingPong` or a `Buffer` as the filter's own memory. Both kinds of
/// memory start zeroed.
enum class Memory : unsigned char {
  zeroed,  ///< Zeroed again for each frame.
  kept     ///< Preserved from one frame to the next.
};

/// One entry of a multi-pass filter's `passes` array.
struct PassSpec {
  const char* kernel = "";
  int times = 1;
  const char* times_from = "";  ///< The key of an `int` parameter that overrides `times`.
  bool swaps = false;           ///< Whether the two images of every `PingPong` are swapped after each launch.
  BlockSpec block{0, 0};        ///< Defaults to the filter's `block`.
  int blocks = 0;               ///< The size of a 1D grid. By default the grid covers the result.
};

/// Which launch of a repeated pass this is.
struct Iteration {
  int index = 0;
  int count = 0;
};

/// The position at which the image was last clicked or dragged, in the result's pixels.
struct Mouse {
  float x = 0;
  float y = 0;
  bool down = false;
};

/// A buffer of `Count` elements or, by default, one per pixel of the result. Only the PTX guard checks its bounds.
template <class Element, int Count = 0>
struct Buffer {
  static constexpr int fixed_count = Count;
  static constexpr int element_size = sizeof(Element);

  int size = 0;
  bool is_given = false;
  Element* data = nullptr;

  /// Whether the buffer holds the previous frame's contents.
  TT_HD bool given() const { return is_given; }
  TT_HD Element& operator[](long long index) const { return data[index]; }
};

#ifdef TT_CHECKED
inline constexpr bool checked_mode = true;
#else
inline constexpr bool checked_mode = false;
#endif

#ifdef TT_UNTESTED_BOUNDS
inline constexpr bool views_test_bounds = false;
#else
inline constexpr bool views_test_bounds = true;
#endif

/// Records the first out-of-bounds access to an image, in checked mode.
struct OutOfBoundsAccess {
  int count;
  int image;  ///< 0 for the stage's input, then the others in their order, and -1 for the result.
  int x;
  int y;
  bool is_write;
};

/// The members common to all image views.
struct ViewData {
  Reader reader{};
  OutOfBoundsAccess* out_of_bounds = nullptr;
  int image = 0;
  bool has_border = false;  ///< The filter has a border mode, so out-of-bounds reads are intended.
  int width = 0;
  int height = 0;

  /// False for an optional image that was left out, and for a `Past` image in the first frame.
  TT_HD bool given() const { return is_given; }
  bool is_given = false;

 protected:
  /// Whether the position is inside the image. Checked mode also reports the first one that is not.
  TT_HD bool in_bounds(int x, int y, bool is_write) const {
    const auto below = [](unsigned index, unsigned size) { return index < size; };
    if (!views_test_bounds || (below(x, width) && below(y, height))) return true;
    if (!checked_mode) return false;
#ifdef __CUDA_ARCH__
    const bool first = atomicExch(&out_of_bounds->count, 1) == 0;
#else
    const bool first = __atomic_exchange_n(&out_of_bounds->count, 1, __ATOMIC_RELAXED) == 0;
#endif
    if (first) *out_of_bounds = {1, image, x, y, is_write};
    return false;
  }
};

enum class ViewKind : unsigned char { none, texture, surface, pitched };

/// A read-only view of any image, through the texture cache. Any position is safe.
template <class Stored = Texel<float, 4>>
struct Texture : ViewData {
  using Type = Stored;
  static constexpr ViewKind kind = ViewKind::texture;

  TT_HD Rgba operator()(int x, int y) const {
    if (!has_border) in_bounds(x, y, false);
    return reader(x, y);
  }
  TT_HD Rgba between(float x, float y) const { return reader.between(x, y); }
  TT_HD Stored read(int x, int y) const { return encode<Stored>((*this)(x, y), reader.lanes); }
};

/// Encodes a colour as a texel. For a grey image, it stores the colour's luma.
template <class Stored>
TT_HD Stored encode_colour(Rgba c, Lanes lanes) {
  if (lanes <= Lanes::gray_alpha && (c.r != c.g || c.g != c.b)) c.r = luma(c);
  return encode<Stored>(c, lanes);
}

/// A view of an image in pitched linear memory. Outside the image, a read gives zeros and a write is dropped.
template <class Stored>
struct Pitched : ViewData {
  using Type = Stored;
  static constexpr ViewKind kind = ViewKind::pitched;

  /// Returns a raw pointer to `width` pixels, so only `y` is checked. All rows outside the image share a scratch row.
  TT_HD Stored* row(int y) const {
    alignas(16) static Stored scratch[widest_row];
    return in_bounds(0, y, image < 0) ? reader.view.row<Stored>(y) : scratch;
  }
  TT_HD Stored read(int x, int y) const { return in_bounds(x, y, false) ? reader.view.row<Stored>(y)[x] : Stored{}; }
  TT_HD Rgba operator()(int x, int y) const { return decode(read(x, y), reader.lanes); }
  TT_HD void write(int x, int y, Rgba c) const { store(x, y, encode_colour<Stored>(c, reader.lanes)); }
  TT_HD void store(int x, int y, Stored texel) const {
    if (in_bounds(x, y, true)) reader.view.row<Stored>(y)[x] = texel;
  }

  /// The longest row in pixels that `max_side` allows.
  static constexpr int widest_row = 32768;
};

/// Two images, so that a pass can read what the one before it wrote.
template <class Stored>
struct PingPong {
  using Type = Stored;
  static constexpr ViewKind kind = ViewKind::pitched;

  Pitched<Stored> previous;
  Pitched<Stored> next;
};

#ifdef __CUDACC__
/// A view of a CUDA array, such as a GL texture. Outside the image, a read gives zeros and a write is dropped.
template <class Stored>
struct Surface : ViewData {
  using Type = Stored;
  static constexpr ViewKind kind = ViewKind::surface;

  __device__ Stored read(int x, int y) const { return in_bounds(x, y, false) ? typed().read(x, y) : Stored{}; }
  __device__ Rgba operator()(int x, int y) const { return decode(read(x, y), reader.lanes); }
  __device__ void write(int x, int y, Rgba c) const { store(x, y, encode_colour<Stored>(c, reader.lanes)); }
  __device__ void store(int x, int y, Stored texel) const {
    if (in_bounds(x, y, true)) typed().write(x, y, texel);
  }

 private:
  __device__ SurfaceView<Stored> typed() const { return {reader.view.surface, width, height}; }
};
#endif

/// The names that a user's file sees unqualified. Existing files must keep compiling, and a name added here could clash
/// with one of theirs.
namespace user {

using tt::About, tt::Alpha, tt::BlockSpec, tt::Border, tt::ImageDesc, tt::Input, tt::Matrix, tt::Past, tt::Pitched;
using tt::border_spec, tt::clamped, tt::greater, tt::lesser, tt::linear_to_srgb, tt::saturated, tt::splat;
using tt::ResultSpec, tt::Rgba, tt::Sample, tt::Texture, tt::Time;
using tt::srgb_to_linear;
#ifdef __CUDACC__
using tt::Surface;
#endif

using Gray8 = Texel<unsigned char, 1>;
using Gray16 = Texel<unsigned short, 1>;
using Gray16f = Texel<Half, 1>;
using Gray32f = Texel<float, 1>;
using Rg8 = Texel<unsigned char, 2>;
using Rg16 = Texel<unsigned short, 2>;
using Rg16f = Texel<Half, 2>;
using Rg32f = Texel<float, 2>;
using Rgba8 = Texel<unsigned char, 4>;
using Rgba16 = Texel<unsigned short, 4>;
using Rgba16f = Texel<Half, 4>;
using Rgba32f = Texel<float, 4>;

}  // namespace user
}  // namespace tt
