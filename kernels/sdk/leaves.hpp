// Type traits through which the compiler reports the types of a plain kernel's parameters. They are compiled together
// with the user's code, so every name starts with texeltap_.
#pragma once

// NOLINTBEGIN(readability-identifier-naming,performance-enum-size,bugprone-branch-clone): a prefix stands for a
// namespace.
struct texeltap_type {
  enum texeltap_form : int { texeltap_unknown, texeltap_value, texeltap_pointer, texeltap_array };

  texeltap_form form = texeltap_unknown;
  /// The size of one component in bytes. It is 0 for `void`, or for a struct that is not a pixel.
  int sample_size = 0;
  int is_float = 0;
  int is_signed = 0;
  int is_bool = 0;
  int lanes = 1;
  int blue_first = 0;
  int is_const = 0;  ///< For a pointer, whether the pointee is const.
  int count = 1;     ///< The number of elements, for an array.
};

struct texeltap_leaf {
  texeltap_type type;
  int offset;
};

template <class T>
struct texeltap_tag {};

template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<T> tag);
template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<const T> tag);
template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<volatile T> tag);
template <class T, unsigned long Count>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<T[Count]> tag);

template <class T>
constexpr texeltap_type texeltap_shape() {
  return texeltap_shape_of(texeltap_tag<T>{});
}

template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<const T> /*tag*/) {
  texeltap_type type = texeltap_shape<T>();
  if (type.form != texeltap_type::texeltap_pointer) type.is_const = 1;
  return type;
}

template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<volatile T> /*tag*/) {
  return texeltap_shape<T>();
}

template <class T, unsigned long Count>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<T[Count]> /*tag*/) {
  texeltap_type type = texeltap_shape<T>();
  type.count *= Count;
  const bool of_pointers = type.form == texeltap_type::texeltap_pointer;
  type.form = of_pointers ? texeltap_type::texeltap_unknown : texeltap_type::texeltap_array;
  return type;
}

template <class T>
constexpr texeltap_type texeltap_pointer_to(T* /*pointer*/) {
  texeltap_type type = texeltap_shape<T>();
  if (type.form == texeltap_type::texeltap_pointer) type = {};
  type.form = texeltap_type::texeltap_pointer;
  return type;
}

template <class Pixel, class Lane>
constexpr texeltap_type texeltap_pixel_of() {
  texeltap_type type = texeltap_shape<Lane>();
  type.lanes = sizeof(Pixel) / sizeof(Lane);
  return type.lanes <= 4 && type.form == texeltap_type::texeltap_value ? type : texeltap_type{};
}

template <class T>
constexpr texeltap_type texeltap_shape_of(texeltap_tag<T> /*tag*/) {
  constexpr auto value = texeltap_type::texeltap_value;
  if constexpr (requires(T pointer) { texeltap_pointer_to(pointer); }) {
    return texeltap_pointer_to(T{});
  } else if constexpr (!requires { sizeof(T); }) {
    return {};
  } else if constexpr (__is_enum(T)) {
    return {value, sizeof(T), 0, 1};
  } else if constexpr (!__is_class(T) && !__is_union(T)) {
    return {value, sizeof(T), T(0.5) < T(1) && T(0.5) > T(0), T(-1) < T(0), sizeof(T) == 1 && T(2) == T(1)};
  } else if constexpr (requires(T half) { __half2float(half); } && sizeof(T) == 2) {
    return {value, 2, 1, 1};
  } else if constexpr (requires { T::x; }) {
    return texeltap_pixel_of<T, decltype(T::x)>();
  } else if constexpr (requires {
                         T::b;
                         T{1};
                       }) {
    texeltap_type type = texeltap_pixel_of<T, decltype(T::b)>();
    type.blue_first = T{1}.b == 1;
    return type;
  } else if constexpr (requires {
                         T::blue;
                         T{1};
                       }) {
    texeltap_type type = texeltap_pixel_of<T, decltype(T::blue)>();
    type.blue_first = T{1}.blue == 1;
    return type;
  } else {
    return {};
  }
}

template <int Place, class First, class... Others>
struct texeltap_nth : texeltap_nth<Place - 1, Others...> {};

template <class First, class... Others>
struct texeltap_nth<0, First, Others...> {
  using type = First;
};

template <int Place, class... Parameters>
texeltap_nth<Place, Parameters...> texeltap_parameters_of(void (*kernel)(Parameters...));

template <class Kernel, int Place>
using texeltap_parameter = typename decltype(texeltap_parameters_of<Place>(Kernel{}))::type;
// NOLINTEND(readability-identifier-naming,performance-enum-size,bugprone-branch-clone)
