// What a sender and the viewer say to each other. Later viewers must go on reading this version.
//
// The viewer opens with `Hello`. A sender lends a buffer with a `Picture`, which carries the buffer's descriptor, and
// writes to it again only after `Release`. The viewer says `Hello` again if it could not reach a buffer on the GPU.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "core/array_layout.hpp"
#include "core/colour_transform.hpp"
#include "core/raw_layout.hpp"

namespace tt::share {

using DeviceId = std::array<unsigned char, 16>;

/// How pixels lie in another program's memory.
using Layout = std::variant<RawLayout, ArrayLayout>;

inline constexpr std::size_t max_name_size = 120;
inline constexpr long long max_bytes = 1LL << 32;
inline constexpr std::size_t message_size = 416;

struct Hello {
  DeviceId device{};  ///< The GPU whose memory it can read. All zero for none.
  bool operator==(const Hello&) const = default;
};

struct Picture {
  std::string name;
  Layout layout;
  long long first = 0;  ///< Of an array's first element, or where a raw layout's offset counts from.
  long long bytes = 0;
  std::uint64_t buffer = 0;  ///< The same as long as the buffer is.
  long long capacity = 0;
  bool on_device = false;
  NamedEncoding encoding = NamedEncoding::unstated;
  bool operator==(const Picture&) const = default;
};

struct Release {
  std::string name;
  bool operator==(const Release&) const = default;
};

using Message = std::variant<Hello, Picture, Release>;

/// Throws a `UsageError` unless a picture may be called so.
void check_picture_name(std::string_view name);

/// The bytes that a layout takes up, counted from `Picture::first`. Throws a `UsageError` if it is no image's.
ArrayLayout::Extent extent_of(const Layout& layout);

std::string to_bytes(const Message& message);

/// Throws an `Error` unless it is a message of this version, and a picture's pixels all lie in its buffer.
Message parse_message(std::string_view bytes);

}  // namespace tt::share
