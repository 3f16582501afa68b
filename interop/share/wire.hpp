// Binary serialisation of messages. Both ends are on one machine, so numbers use the native byte order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/error.hpp"

namespace tt::share {

/// Serialises values. A struct is serialised through its `fields(wire, value)` function, which `WireReader` uses too.
class WireWriter {
 public:
  static constexpr bool reads = false;
  std::string bytes;

  void operator()(auto&&... values) { (put(values), ...); }

 private:
  template <class T>
  void put(T& value) {
    if constexpr (requires { fields(*this, value); }) {
      fields(*this, value);
    } else if constexpr (requires { value.has_value(); }) {
      (*this)(value.has_value());
      if (value) put(*value);
    } else if constexpr (requires { value.resize(0); }) {
      (*this)(static_cast<std::uint32_t>(value.size()));
      for (auto& element : value) put(element);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
  }
};

class WireReader {
 public:
  static constexpr bool reads = true;
  std::string_view rest;

  void operator()(auto&... values) { (take(values), ...); }

 private:
  template <class T>
  T next() {
    T value{};
    take(value);
    return value;
  }

  void need(std::size_t size) const {
    if (size > rest.size()) throw Error("a message is cut short");
  }

  void take(bool& value) { value = next<std::uint8_t>() != 0; }

  template <class T>
  void take(T& value) {
    if constexpr (requires { fields(*this, value); }) {
      fields(*this, value);
    } else if constexpr (requires { value.has_value(); }) {
      if (next<bool>()) take(value.emplace());
    } else if constexpr (requires { value.resize(0); }) {
      const auto count = next<std::uint32_t>();
      need(count);
      value.resize(count);
      for (auto& element : value) take(element);
    } else {
      need(sizeof(value));
      rest.remove_prefix(rest.copy(reinterpret_cast<char*>(&value), sizeof(value)));
    }
  }
};

}  // namespace tt::share
