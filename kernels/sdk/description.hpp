// Compile-time reflection of a user's filter into one constant that has no pointers. The host finds the constant in the
// compiled binary by `description_mark`, so it learns the parameters without running any of the user's code.
#pragma once

#include "kernels/sdk/user.hpp"

namespace tt::rtc {

inline constexpr unsigned long long description_mark[2]{0x70617465'6C786574, 0x9E3779B9'7F4A7C15};

/// A member of the filter that the host fills in.
struct alignas(16) Field {
  enum class Kind : unsigned char {
    real,
    integer,
    choice,
    matrix,
    vector,
    colour,
    mouse,
    image,
    past_input,
    past_output,
    time,
    in,
    out,
    border,
    iteration,
    own_image,
    ping_pong,
    buffer
  };
  Kind kind = Kind::real;
  ViewKind view = ViewKind::none;
  Format format{};  ///< The pixel format, if the member is a view.
  bool logarithmic = false;
  bool optional = false;
  Memory memory = Memory::zeroed;
  int count = 0;  ///< The number of elements, each `element_size` bytes, if the member is a buffer.
  int element_size = 0;
  int offset = 0;  ///< The member's byte offset in the filter, which the host works out.
  int size = 0;
  Range range{};
  Range slider{};
  char key[40]{};
  char choices[200]{};
  char help[240]{};
};

/// The start of a filter's description. It is followed by `fields` + 1 `Field`s (the last is a spare), then the filter
/// with its default values, then two probe copies of the filter per field. The two copies differ in the field's first
/// byte, which tells the host the field's offset: a constant expression cannot get that from a member pointer.
struct alignas(16) Header {
  enum class Shape : unsigned char { pointwise, gather, global };
  unsigned long long mark[2]{description_mark[0], description_mark[1]};
  int fields = 0;
  int filter_size = 0;
  Shape shape = Shape::pointwise;
  bool averages = false;
  BlockSpec block{};
  double scale = 1;
  int width = 0;
  int height = 0;
  int channels = 0;
  Sample sample = ResultSpec{}.sample;
  char size_of[40]{};
  char help[240]{};

  struct Pass {
    char kernel[64]{};
    char times_from[40]{};
    int times = 1;
    bool swaps = false;
    BlockSpec block{0, 0};
    int blocks = 0;
  };
  static constexpr int max_passes = 16;
  int pass_count = 0;
  Pass passes[max_passes]{};
};

template <int Size>
constexpr void copy_text(char (&to)[Size], const char* from) {
  for (int i = 0; i + 1 < Size && from[i] != 0; ++i) to[i] = from[i];
}

/// Makes a member's first byte 0 or 1.
template <class Member>
constexpr void set_first_byte(Member& member, bool one) {
  const float real = one ? 0x1.000002p0F : 1.0F;
  if constexpr (requires { member.reader; }) {
    member.reader.view.desc.width = one;
  } else if constexpr (requires { member.previous; }) {
    set_first_byte(member.previous, one);
  } else if constexpr (requires { member.element_size; }) {
    member.size = one;
  } else if constexpr (requires { member.index; }) {
    member.index = one;
  } else if constexpr (requires { member.x; }) {
    member.x = real;
  } else if constexpr (requires { member.r; }) {
    member.r = real;
  } else if constexpr (requires { member.slot; }) {
    member.slot = one;
  } else if constexpr (requires { member.rows; }) {
    member.rows = one;
  } else if constexpr (requires { member.seconds; }) {
    member.seconds = real;
  } else if constexpr (requires { static_cast<float*>(&member); }) {
    member = real;
  } else {
    member = static_cast<Member>(one);
  }
}

constexpr Field::Kind kind_of(const float* /*member*/) { return Field::Kind::real; }
constexpr Field::Kind kind_of(const int* /*member*/) { return Field::Kind::integer; }
constexpr Field::Kind kind_of(const bool* /*member*/) { return Field::Kind::integer; }
constexpr Field::Kind kind_of(const Input* /*member*/) { return Field::Kind::image; }
constexpr Field::Kind kind_of(const ViewData* /*member*/) { return Field::Kind::image; }
constexpr Field::Kind kind_of(const Time* /*member*/) { return Field::Kind::time; }

constexpr Field::Kind kind_of(const Rgba* /*member*/) { return Field::Kind::colour; }
constexpr Field::Kind kind_of(const Mouse* /*member*/) { return Field::Kind::mouse; }
constexpr Field::Kind kind_of(const Iteration* /*member*/) { return Field::Kind::iteration; }

template <class Vector>
  requires(is_same<decltype(Vector::y), float> && sizeof(Vector) <= 16)
constexpr Field::Kind kind_of(const Vector* /*member*/) {
  return Field::Kind::vector;
}

template <int Capacity>
constexpr Field::Kind kind_of(const Matrix<Capacity>* /*member*/) {
  return Field::Kind::matrix;
}

template <class Choice>
  requires(__is_enum(Choice))
constexpr Field::Kind kind_of(const Choice* /*member*/) {
  return Field::Kind::choice;
}

/// The `param` argument of a filter's `describe`. If `fields` is null, it only counts the parameters.
template <class Filter>
struct Describer {
  Field* fields = nullptr;
  Filter* probes = nullptr;
  int count = 0;
  int images = 0;

  template <class Member, class Owner>
  constexpr void operator()(Member Owner::* member, const ParamSpec& spec = {}) {
    constexpr bool known = requires(const Member* value) { kind_of(value); };
    static_assert(known,
                  "a parameter is a float, an int, a bool, an enum, a Matrix, an Input, a view or a Time, "
                  "a float2, float3, float4 or Rgba, a tt::Mouse or a tt::Iteration");
    if constexpr (known) add(member, kind_of(static_cast<const Member*>(nullptr)), spec);
  }

  template <class Member, class Owner>
  constexpr void operator()(Member Owner::* member, Past past) {
    static_assert(kind_of(static_cast<const Member*>(nullptr)) == Field::Kind::image, "the past is an Input or a view");
    add(member, past == Past::input ? Field::Kind::past_input : Field::Kind::past_output, {});
  }

  template <class Member, class Owner>
  constexpr void operator()(Member Owner::* member, Memory memory, const char* name = "") {
    constexpr bool is_buffer = requires { Member::element_size; };
    constexpr bool is_pair = requires { &Member::previous; };
    static_assert(
        is_buffer || requires { requires Member::kind == ViewKind::pitched; },
        "a filter's own memory is a Pitched view, a tt::PingPong or a tt::Buffer");
    const Field::Kind image_kind = is_pair ? Field::Kind::ping_pong : Field::Kind::own_image;
    add(member, is_buffer ? Field::Kind::buffer : image_kind, {.key = name});
    if (fields == nullptr) return;
    fields[count - 1].memory = memory;
    if constexpr (is_buffer) {
      fields[count - 1].count = Member::fixed_count;
      fields[count - 1].element_size = Member::element_size;
    }
  }

  template <class Member, class Owner>
  constexpr void add(Member Owner::* member, Field::Kind kind, const ParamSpec& spec) {
    ++count;
    if (kind >= Field::Kind::image && kind <= Field::Kind::past_output) ++images;
    if (fields == nullptr) return;
    Field& field = fields[count - 1];
    field = {.kind = kind,
             .logarithmic = spec.logarithmic,
             .optional = spec.optional,
             .size = sizeof(Member),
             .range = spec.range,
             .slider = spec.slider};
    if constexpr (requires { typename Member::Type; }) {
      field.view = Member::kind;
      field.format = Member::Type::format;
    }
    set_first_byte(probes[2 * count - 2].*member, false);
    set_first_byte(probes[2 * count - 1].*member, true);
    copy_text(field.key, spec.key);
    copy_text(field.choices, spec.choices);
    copy_text(field.help, spec.help);
  }

  constexpr Describer& run() {
    if constexpr (requires { Filter::describe(*this); }) Filter::describe(*this);
    if constexpr (requires { typename decltype(Filter::in)::Type; }) add(&Filter::in, Field::Kind::in, {});
    if constexpr (requires { typename decltype(Filter::out)::Type; }) add(&Filter::out, Field::Kind::out, {});
    if constexpr (requires(Filter filter) { filter.border = Border::clamp; })
      add(&Filter::border, Field::Kind::border, {});
    return *this;
  }
};

template <class Filter>
struct Description {
  static constexpr int field_count = Describer<Filter>{}.run().count;
  static constexpr int image_count = 1 + Describer<Filter>{}.run().images;

  Header header{};
  Field fields[field_count + 1]{};
  Filter filter{};
  Filter probes[2 * field_count + 1]{};

  constexpr explicit Description(Header::Shape shape) {
    static_assert(alignof(Filter) <= 16 && sizeof(Filter) <= 3072, "a filter has at most 3072 bytes of members");
    static_assert(
        !requires { &Filter::output; } && !Recipe<Filter>,
        "a kernel file declares a ResultSpec named result in place of output(), and cannot be a recipe");
    Describer<Filter>{fields, probes}.run();
    header.fields = field_count;
    header.filter_size = sizeof(Filter);
    header.shape = shape;
    if constexpr (requires { Filter::averages; }) header.averages = Filter::averages;
    if constexpr (requires { Filter::about.help; }) copy_text(header.help, Filter::about.help);
    if constexpr (requires { Filter::block.pixels_across; }) header.block = Filter::block;
    if constexpr (requires { Filter::result.size_of; }) take(Filter::result);
    if constexpr (requires { Filter::passes[0].times_from; }) {
      static_assert(sizeof(Filter::passes) <= sizeof(PassSpec) * Header::max_passes, "a filter has at most 16 passes");
      for (const PassSpec& pass : Filter::passes) take(pass);
    }
  }

  constexpr void take(const PassSpec& spec) {
    Header::Pass& pass = header.passes[header.pass_count++];
    pass = {.times = spec.times, .swaps = spec.swaps, .block = spec.block, .blocks = spec.blocks};
    copy_text(pass.kernel, spec.kernel);
    copy_text(pass.times_from, spec.times_from);
  }

  constexpr void take(ResultSpec result) {
    header.scale = result.scale;
    header.width = result.width;
    header.height = result.height;
    header.channels = result.channels;
    header.sample = result.sample;
    copy_text(header.size_of, result.size_of);
  }
};

}  // namespace tt::rtc
