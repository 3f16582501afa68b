#include "kernels/user/plain/kernel.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/error.hpp"

namespace tt::rtc {

std::vector<unsigned char> bytes_of_number(Number number, double value) {
  return with_number_type(number, [&]<class T>(T typed) {
    if constexpr (std::is_integral_v<T>) {
      typed = static_cast<T>(std::clamp<double>(value, std::numeric_limits<T>::lowest(),
                                                std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p62)));
    } else if constexpr (std::is_floating_point_v<T>) {
      typed = static_cast<T>(value);
    } else {
      typed = from_float<T>(static_cast<float>(value));
    }
    std::vector<unsigned char> bytes(sizeof(T));
    std::memcpy(bytes.data(), &typed, sizeof(T));
    return bytes;
  });
}

void KernelArguments::put_bytes(const Destination& at, const void* bytes, std::size_t size) {
  std::vector<unsigned char>& whole = at.parameter >= 0 ? parameters.at(at.parameter) : constants.at(at.symbol);
  if (at.offset + size > whole.size()) throw Error("a value does not fit the kernel's parameter");
  std::memcpy(whole.data() + at.offset, bytes, size);
}

void KernelArguments::put_number(const Destination& at, Number number, double value) {
  const std::vector<unsigned char> bytes = bytes_of_number(number, value);
  put_bytes(at, bytes.data(), bytes.size());
}

}  // namespace tt::rtc
