// What each instruction does to memory.
#pragma once

#include "kernels/user/ptx/module.hpp"

namespace tt::ptx {

/// Through what, and to what end, memory is reached.
enum class Use : std::uint8_t { read, write, texture, surface_read, surface_write };

struct Access {
  Use use = Use::read;
  Space space = Space::generic;
  bool atomic = false;
  int width = 1;     ///< In bytes, which is also the alignment that it needs.
  int operand = 0;   ///< The one that holds the address.
  std::string base;  ///< A register or a variable. For a texture or a surface, its handle.
  long long offset = 0;
  std::vector<std::string> coordinates;

  bool has_handle() const { return use >= Use::texture; }
};

/// None for arithmetic and branches, and two for an asynchronous copy. For an instruction that could fault in a way
/// that the guard does not cover, it throws an `Error` whose text names that.
std::vector<Access> accesses_of(const Statement& instruction);

/// The same, with none for such an instruction, which an unguarded kernel may have.
std::vector<Access> known_accesses_of(const Statement& instruction);

/// The operand that holds the mask of lanes, if the instruction synchronises a warp.
std::optional<std::size_t> lane_mask_of(const Statement& instruction);

struct Call {
  std::string result;  ///< With its brackets, or empty.
  std::string function;
  std::vector<std::string> arguments;

  static std::optional<Call> of(const Statement& instruction);
  std::vector<std::string> operands() const;
};

}  // namespace tt::ptx
