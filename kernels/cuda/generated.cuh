// The reader and writer templates of generated kernels. engine/compiler/generate.cpp instantiates them for one launch:
// layouts, lanes, border and the fused filters are template arguments, while pointers, sizes and the filters' values
// are kernel arguments.
#pragma once

#include "kernels/cuda/memory.cuh"

namespace tt::cuda {

template <int Count>
struct Operands {
  Reader at[Count];
};

template <int Bytes>
struct alignas(16) Values {
  unsigned char bytes[Bytes];
};

/// A kernel's arguments, and the index of the batch item that a thread works on.
struct Context {
  const Reader* operands;
  const unsigned char* values;
  int entry;

  template <class Value, int Offset>
  TT_DEVICE const Value& value() const {
    return *reinterpret_cast<const Value*>(values + Offset);
  }

  TT_DEVICE Place place(int operand, bool nested) const {
    const ImageView& view = operands[operand].view;
    const Strides& strides = view.strides;
    if (!nested) return {view, view.data + entry * strides.entry};
    const int outer = entry / strides.inner_entries;
    return {view, view.data + outer * strides.outer_entry + (entry - outer * strides.inner_entries) * strides.entry};
  }
};

// An image is either `Loaded` from memory or `Computed` on the fly. Both give pixels whose channels are expanded to the
// four lanes, as by `spread`.

template <int Operand, class MemoryType, bool Nested, Lanes TheLanes>
struct Loaded {
  using Memory = MemoryType;
  using Quad = typename Memory::Quad;
  static constexpr int operand = Operand;
  static constexpr Lanes lanes = TheLanes;

  TT_DEVICE static Place place(const Context& context) { return context.place(Operand, Nested); }

  TT_DEVICE static Rgba pixel(const Context& context, int x, int y) {
    return spread(Memory::pixel(place(context), x, y), lanes);
  }

  TT_DEVICE static Rgba table_entry(const Context& context, int x, int y) {
    if constexpr (requires { Memory::scattered_pixel(place(context), x, y); }) {
      return spread(Memory::scattered_pixel(place(context), x, y), lanes);
    } else {
      return pixel(context, x, y);
    }
  }

  TT_DEVICE static Quad load(const Context& context, int x, int y) { return Memory::load(place(context), x, y); }

  TT_DEVICE static void decode(const Quad& quad, Rgba* pixels) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto at = [&](int channel) { return channel < Memory::channels ? quad.at(i, channel) : 0.0F; };
      pixels[i] = spread({at(0), at(1), at(2), at(3)}, lanes);
    }
  }

  TT_DEVICE static void finish(const Context& /*context*/, const Quad& quad, Quads<1>& patch) {
    decode(quad, patch.pixels[0]);
  }

  template <int Rows, int Columns>
  TT_DEVICE static void read(const Context& context, Patch<Rows, Columns>& patch) {
    const ImageDesc& desc = context.operands[Operand].view.desc;
    if constexpr (Columns % 4 == 0) {
      if (patch.x >= 0 && patch.x + Columns <= desc.width) {
        Quad quads[Rows * Columns / 4];
#pragma unroll
        for (int i = 0; i < Rows * Columns / 4; ++i)
          quads[i] =
              load(context, patch.x + i / Rows * 4, clamped(patch.y + i % Rows * patch.row_step, 0, desc.height - 1));
#pragma unroll
        for (int i = 0; i < Rows * Columns / 4; ++i) decode(quads[i], patch.pixels[i % Rows] + i / Rows * 4);
        return;
      }
    }
    patch.update([&](Rgba, int x, int y) { return pixel(context, x, y); });
  }
};

/// An image that is the result of pointwise filters. It is computed on the fly and never stored.
template <class Image, Lanes TheLanes, class... Steps>
struct Computed {
  using Memory = typename Image::Memory;
  using Quad = typename Image::Quad;
  static constexpr int operand = Image::operand;
  static constexpr Lanes lanes = TheLanes;

  TT_DEVICE static Place place(const Context& context) { return Image::place(context); }

  TT_DEVICE static Rgba pixel(const Context& context, int x, int y) {
    const ImageDesc& desc = context.operands[operand].view.desc;
    Patch<1, 1> patch{
        clamped(x, 0, desc.width - 1), clamped(y, 0, desc.height - 1), 0, {{Image::pixel(context, x, y)}}};
    (Steps::run(context, patch), ...);
    return patch.pixels[0][0];
  }

  TT_DEVICE static Rgba table_entry(const Context& context, int x, int y) { return pixel(context, x, y); }
  TT_DEVICE static Quad load(const Context& context, int x, int y) { return Image::load(context, x, y); }

  TT_DEVICE static void finish(const Context& context, const Quad& quad, Quads<1>& patch) {
    Image::finish(context, quad, patch);
    (Steps::run(context, patch), ...);
  }

  TT_DEVICE static void read(const Context& context, auto& patch) {
    Image::read(context, patch);
    (Steps::run(context, patch), ...);
  }
};

/// A fused filter's view of one pixel. It serves as a pointwise filter's `at`, and as a `local` gather's `image`.
template <class... Images>
struct Surroundings {
  const Context& context;
  int x;
  int y;
  Rgba own;
  Rgba others[sizeof...(Images) + 1];

  TT_DEVICE Rgba operator()(int /*x*/, int /*y*/) const { return own; }
  TT_DEVICE Rgba operator()(Input input) const {
    Rgba found = others[0];
#pragma unroll
    for (int i = 1; i < static_cast<int>(sizeof...(Images)); ++i) found = input.slot == i ? others[i] : found;
    return found;
  }

  struct Parameter {
    const Context& context;
    int slot;
    Rgba here;

    TT_DEVICE Rgba operator()(int /*x*/, int /*y*/) const { return here; }

    /// Reads an entry of a lookup table.
    TT_DEVICE Rgba stored(int column, int row) const {
      Rgba found{};
      int i = 0;
      ((found = sizeof...(Images) == 1 || slot == i++ ? Images::table_entry(context, column, row) : found), ...);
      return found;
    }
  };
  TT_DEVICE Parameter operator[](Input input) const { return {context, input.slot, (*this)(input)}; }
};

TT_DEVICE auto header_of(const auto& filter, const auto& image) {
  if constexpr (requires { filter.header(image); }) {
    return filter.header(image);
  } else {
    return 0;
  }
}

/// A fused pointwise filter whose parameter values are at byte `Offset` of the kernel's values. `Images` are its image
/// parameters. `KeepsGray` says that the equal red, green and blue of a grey pixel stay equal.
template <class Filter, unsigned long long Structure, int Offset, Lanes TheLanes, bool KeepsGray, class... Images>
struct Fused {
  template <int Rows, int Columns>
  TT_DEVICE static void run(const Context& context, Patch<Rows, Columns>& patch) {
    Filter filter = context.value<Filter, Offset>();
    if constexpr (requires { filter.structure; }) filter.structure = bits_as<decltype(filter.structure)>(+Structure);
    [[maybe_unused]] const auto header = header_of(filter, Surroundings<Images...>{context});
    Patch<Rows, Columns> others[sizeof...(Images) + 1]{};
    [[maybe_unused]] int count = 0;
    ((others[count] = patch, Images::read(context, others[count++])), ...);
#pragma unroll
    for (int i = 0; i < Rows * Columns; ++i) {
      Rgba& c = patch.pixels[i / Columns][i % Columns];
      Surroundings<Images...> at{context, patch.x + i % Columns, patch.y + i / Columns * patch.row_step, c, {}};
#pragma unroll
      for (int k = 0; k < static_cast<int>(sizeof...(Images)); ++k)
        at.others[k] = others[k].pixels[i / Columns][i % Columns];
      if constexpr (requires { filter.header(at); }) {
        c = filter(at, at.x, at.y, header);
      } else if constexpr (requires { Filter::local; }) {
        c = filter(at, at.x, at.y);
      } else {
        c = run_pointwise(filter, c, at, TheLanes);
      }
      if constexpr (KeepsGray) c = spread(channels_of(c, TheLanes), TheLanes);
    }
    if constexpr (!KeepsGray) patch.settle(TheLanes);
  }
};

/// A gather's image parameters, which are the kernel's first operands. A slot is known only at run time, so `Kinds` has
/// four bits per slot, which give the index of its layout among the distinct layouts `Images`.
template <unsigned Kinds, class... Images>
struct ImageParameters {
  TT_DEVICE static Rgba stored(Context context, int slot, int x, int y) {
    context.operands += slot;
    Rgba found{};
    [[maybe_unused]] unsigned kind = 0;
    ((found = sizeof...(Images) == 1 || (Kinds >> 4 * slot & 15) == kind++
                  ? Images::Memory::pixel(Images::place(context), x, y)
                  : found),
     ...);
    return found;
  }
};

/// A CRTP base that builds the rest of a reader's interface from its `stored`, `lanes`, `border` and `premultiply`.
template <class Self>
struct ReaderBase {
  TT_DEVICE const Self& self() const { return static_cast<const Self&>(*this); }

  TT_DEVICE Rgba interpret(Rgba stored) const {
    const Rgba c = spread(stored, self().lanes);
    return self().premultiply ? scale_rgb(c, c.a) : c;
  }

  TT_DEVICE Rgba operator()(int x, int y) const {
    if (self().border == Border::clamp) return interpret(self().stored(x, y));
    x = resolve(x, self().view.desc.width, self().border);
    y = resolve(y, self().view.desc.height, self().border);
    return self().border == Border::zero && (x | y) < 0 ? Rgba{} : interpret(self().stored(x, y));
  }

  TT_DEVICE Rgba between(float x, float y) const { return read_between(self(), x, y); }
};

/// NVRTC 12.4 crashes on this test if it is written inside the function that needs it.
template <class Memory, class Word>
concept LoadsWords = requires(Place place) { Memory::template word<Word>(place, 0, 0); };

template <class Image, Border TheBorder, bool Premultiply, class TheParameters>
struct Source : ReaderBase<Source<Image, TheBorder, Premultiply, TheParameters>> {
  using Quad = typename Image::Quad;
  static constexpr Lanes lanes = Image::lanes;
  static constexpr Border border = TheBorder;
  static constexpr bool premultiply = Premultiply;
  Context context;
  const ImageView& view;

  TT_DEVICE explicit Source(Context context) : context(context), view(context.operands[Image::operand].view) {}
  TT_DEVICE Source of_entry(int entry) const { return Source({context.operands, context.values, entry}); }

  TT_DEVICE Rgba stored(int x, int y) const { return channels_of(Image::pixel(context, x, y), lanes); }

  TT_DEVICE void read(auto& patch) const {
    Image::read(context, patch);
    weigh(patch);
  }

  /// `load` and `finish` are `read` split into its load and its decoding, for one quad inside the image.
  TT_DEVICE Quad load(int x, int y) const { return Image::load(context, x, y); }
  TT_DEVICE void finish(const Quad& quad, Quads<1>& patch) const {
    Image::finish(context, quad, patch);
    weigh(patch);
  }

  template <int Channels, int Count>
  TT_DEVICE auto bytes(int x, int y) const {
    using Memory = typename Image::Memory;
    using Word = SurfaceWord<Channels * Count>;
    const Place place = Image::place(context);
    if constexpr (Memory::channels == Channels && LoadsWords<Memory, Word>) {
      return Memory::template word<Word>(place, x, y);
    } else if constexpr (Count == 4) {
      const Quad quad = load(x, y);
      unsigned char all[4 * Channels]{};
#pragma unroll
      for (int i = 0; i < 4 * Channels; ++i) {
        if (i % Channels < Memory::channels) all[i] = quad.raw(i / Channels, i % Channels);
      }
      return bits_as<Word>(all);
    } else {
      static_assert(Count == 1);
      return bits_as<Word>(encode<Bytes<4>>(stored(x, y), Lanes::four));
    }
  }

  template <class T>
  TT_DEVICE T* row(int y) const {
    return reinterpret_cast<T*>(Image::place(context).row(y));
  }

  struct Parameter : ReaderBase<Parameter> {
    const Context& context;
    int slot;
    const ImageView& view;
    Lanes lanes;
    bool premultiply;
    static constexpr Border border = TheBorder;

    TT_DEVICE Rgba stored(int x, int y) const { return TheParameters::stored(context, slot, x, y); }
  };

  TT_DEVICE Parameter operator[](Input input) const {
    const Reader& reader = context.operands[input.slot];
    return {{}, context, input.slot, reader.view, reader.lanes, reader.premultiply};
  }

 private:
  TT_DEVICE static void weigh(auto& patch) {
    if constexpr (Premultiply) patch.update([](Rgba c, int, int) { return scale_rgb(c, c.a); });
  }
};

/// The writer of a generated kernel. `Image` is the `Loaded` type that would read the result.
template <class Image, Lanes FirstLanes, class... Steps>
struct Sink {
  using Memory = typename Image::Memory;
  using Sample = typename Memory::Sample;
  static constexpr bool light = true;
  static constexpr Lanes first_lanes = FirstLanes;
  Context context;
  const ImageView& view;

  TT_DEVICE explicit Sink(Context context) : context(context), view(context.operands[Image::operand].view) {}
  TT_DEVICE Sink of_entry(int entry) const { return Sink({context.operands, context.values, entry}); }

  template <int Rows, int Columns>
  TT_DEVICE void write(Patch<Rows, Columns>& patch, int bottom = no_bottom) const {
    patch.update([](Rgba c, int, int) { return spread(channels_of(c, FirstLanes), FirstLanes); });
    (Steps::run(context, patch), ...);
    constexpr int run = Columns % 4 == 0 ? 4 : 1;
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      const int y = patch.y + row * patch.row_step;
      if (y >= min(view.desc.height, bottom)) break;
#pragma unroll
      for (int first = 0; first < Columns; first += run) {
        store<run>(patch.x + first, y, [&](int i, int channel) {
          return from_float<Sample>(sample_of_pixel(patch.pixels[row][first + i], channel));
        });
      }
    }
  }

  template <int Channels>
  TT_DEVICE void write_bytes(int x, int y, const Bytes<Channels> (&quad)[4]) const {
    if constexpr (sizeof...(Steps) == 0 && is_same<Sample, unsigned char> && Memory::channels <= Channels) {
      store<4>(x, y, [&](int i, int channel) { return quad[i].channel[channel]; });
    } else {
      decode_and_write(*this, x, y, quad);
    }
  }

  template <class T>
  TT_DEVICE T* row(int y) const {
    return reinterpret_cast<T*>(Image::place(context).row(y));
  }

 private:
  /// The value to store in a channel. A last channel beyond the image's lanes (opaque alpha or padding) gets 1.
  TT_DEVICE static float sample_of_pixel(Rgba c, int channel) {
    return channel < channel_count(Image::lanes) ? lane_of(channels_of(c, Image::lanes), channel) : 1.0F;
  }

  /// Stores `sample(i, channel)` for `Count` pixels, skipping those beyond the right edge.
  template <int Count>
  TT_DEVICE void store(int x, int y, auto sample) const {
    Sample pixels[Count][Memory::channels];
#pragma unroll
    for (int i = 0; i < Count * Memory::channels; ++i)
      pixels[i / Memory::channels][i % Memory::channels] = sample(i / Memory::channels, i % Memory::channels);
    if (x + Count <= view.desc.width) return Memory::store(Image::place(context), x, y, pixels);
#pragma unroll
    for (int i = 0; i < Count - 1; ++i) {
      Sample one[1][Memory::channels];
      memcpy(one, pixels[i], sizeof(one));
      if (x + i < view.desc.width) Memory::store(Image::place(context), x + i, y, one);
    }
  }
};

}  // namespace tt::cuda
