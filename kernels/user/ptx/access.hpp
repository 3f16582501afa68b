// Decodes the memory accesses of PTX instructions.
#pragma once

#include "kernels/user/ptx/module.hpp"

namespace tt::ptx {

/// The kind of access: a read or write through a pointer, a texture fetch, or a surface read or write.
enum class Use : std::uint8_t { read, write, texture, surface_read, surface_write };

struct Access {
  Use use = Use::read;
  Space space = Space::generic;
  bool atomic = false;
  int width = 1;     ///< The access size in bytes, which is also the required alignment.
  int operand = 0;   ///< The index of the operand that holds the address.
  std::string base;  ///< The address's base register or variable, or the handle of a texture or surface.
  long long offset = 0;
  std::vector<std::string> coordinates;

  bool has_handle() const { return use >= Use::texture; }
};

/// The memory accesses of an instruction: none for arithmetic and branches, and two for an asynchronous copy. If the
/// instruction could fault in a way that the guard does not cover, throws an `Error` that names the feature.
std::vector<Access> accesses_of(const Statement& instruction);

/// Like `accesses_of`, but returns no accesses instead of throwing. An unguarded kernel may have such instructions.
std::vector<Access> known_accesses_of(const Statement& instruction);

/// The index of the operand that holds the lane mask, if the instruction synchronises a warp.
std::optional<std::size_t> lane_mask_of(const Statement& instruction);

struct Call {
  std::string result;  ///< The return operand with its parentheses, or empty.
  std::string function;
  std::vector<std::string> arguments;

  static std::optional<Call> of(const Statement& instruction);
  std::vector<std::string> operands() const;
};

}  // namespace tt::ptx
