#include "core/pixels/exact.hpp"

#include <cstring>
#include <span>

#include "core/error.hpp"

namespace tt {
namespace {

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <class Integer>
bool all_fit(std::span<const ArrayAxis> axes, const char* first) {
  const auto [size, stride] = axes[0];
  bool fit = true;
  for (long long i = 0; i < (stride == 0 ? 1 : size) && fit; ++i) {
    const char* const element = first + i * stride;
    fit = axes.size() == 1 ? fits_float(load<Integer>(element)) : all_fit<Integer>(axes.subspan(1), element);
  }
  return fit;
}

}  // namespace

bool rounds_integers(const ArrayLayout& layout, const void* first) {
  return with_number_type(layout.number, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T> && sizeof(T) >= 4) {
      return !all_fit<T>(layout.axes, static_cast<const char*>(first));
    } else {
      return false;
    }
  });
}

long double exact_sample(Number number, const void* sample) {
  return with_number_type(number, [&]<class T>(T) -> long double {
    if constexpr (std::is_arithmetic_v<T> && sizeof(T) >= 4) {
      return static_cast<long double>(load<T>(sample));
    } else {
      const Plane plane{const_cast<unsigned char*>(static_cast<const unsigned char*>(sample))};
      return Planes{.at = {plane}, .channels = 1}.read<T>(0, 0).r;
    }
  });
}

void refuse_rounded(std::string_view name, const Frame& frame) {
  if (!frame.exact || frame.exact->number == Number::f64) return;
  throw Error(
      "{} holds integers beyond 2^24 that f32 would change, and filters and results are f32; "
      "to accept that, give --round f32 after it",
      name);
}

}  // namespace tt
