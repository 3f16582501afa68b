// Decodes the 4x4 block-compressed texture formats BC1 to BC7, as Direct3D and the Khronos Data Format Specification
// define them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/pixels/rgba.hpp"

namespace tt::bc {

enum class Kind : std::uint8_t { bc1, bc2, bc3, bc4, bc5, bc6, bc7 };

/// A decoded block, in row-major order.
using Pixels = std::array<Rgba, 16>;

constexpr int block_size(Kind kind) { return kind == Kind::bc1 || kind == Kind::bc4 ? 8 : 16; }

/// Reads a block's bit fields, starting from the least significant bit.
class Bits {
 public:
  Bits(const char* block, int size) { std::memcpy(&rest_, block, size); }

  int take(int count) {
    const auto field = static_cast<int>(rest_ & ((1U << count) - 1));
    rest_ >>= count;
    return field;
  }

 private:
  __uint128_t rest_ = 0;
};

/// Decodes one block. `is_signed` applies to BC4, BC5 and BC6.
Pixels decode(Kind kind, bool is_signed, Bits bits);

Pixels decode_bc6(bool is_signed, Bits bits);
Pixels decode_bc7(Bits bits);

}  // namespace tt::bc
