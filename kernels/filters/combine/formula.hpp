// What `expr` runs: a program for a small stack machine, which kernels/expression/ compiles from the user's text.
// The CPU and precompiled kernels interpret it. Generated kernels get it as template arguments, so nothing of the
// interpreter is left in them.
#pragma once

#include "kernels/filter.hpp"

namespace tt {

/// Opcodes from `negate` on take one operand, from `add` on two, and from `choose` on three.
enum class Opcode : unsigned char {
  // clang-format off
  constant, pixel, image, x, y, width, height,
  negate, logical_not, channel, luma, abs, sign, floor, ceil, round, sqrt, exp, log, sin, cos, tan, isnan,
  add, subtract, multiply, divide, modulo, power, less, less_equal, greater, greater_equal, equal, unequal,
  logical_and, logical_or, min, max, atan2,
  choose, clamp, mix, rgb,
  // clang-format on
};

TT_HD constexpr int operand_count(Opcode opcode) {
  return static_cast<int>(opcode >= Opcode::negate) + static_cast<int>(opcode >= Opcode::add) +
         static_cast<int>(opcode >= Opcode::choose);
}

struct Instruction {
  Opcode opcode;
  unsigned char place;     ///< The stack index of the first operand, and of the result.
  unsigned char argument;  ///< The index of a constant, an image or a channel.
  unsigned char unused;
};

struct Formula {
  static constexpr bool local = true;
  static constexpr int most_instructions = 500;
  static constexpr int most_constants = 250;
  static constexpr int most_images = 6;
  static constexpr int stack_size = 32;

  int length = 0;
  Instruction program[most_instructions]{};
  float constants[most_constants]{};
  float width = 0;
  float height = 0;
  bool mixes_channels = false;
  ImageDesc result{};  ///< Describes the result, apart from its size.
  Lanes structure = Lanes::four;

  bool channelwise() const { return !mixes_channels; }
  float cost() const { return static_cast<float>(length); }
  ImageDesc output(ImageDesc input) const { return result.with_size(input.width, input.height); }

  void prepare(const ImageDesc& input) {
    width = static_cast<float>(input.width);
    height = static_cast<float>(input.height);
    structure = result.lanes();
  }

  TT_HD static float truth(bool holds) { return holds ? 1.0F : 0.0F; }

  TT_HD static float of_one(Opcode opcode, float v) {
    switch (opcode) {
      case Opcode::negate: return -v;
      case Opcode::logical_not: return truth(v == 0);
      case Opcode::abs: return fabsf(v);
      case Opcode::sign: return truth(v > 0) - truth(v < 0);
      case Opcode::floor: return floorf(v);
      case Opcode::ceil: return ceilf(v);
      case Opcode::round: return rintf(v);
      case Opcode::sqrt: return sqrtf(v);
      case Opcode::exp: return expf(v);
      case Opcode::log: return logf(v);
      case Opcode::sin: return sinf(v);
      case Opcode::cos: return cosf(v);
      case Opcode::tan: return tanf(v);
      default: return truth(v != v);  // NOLINT(misc-redundant-expression): NVRTC has no std::isnan.
    }
  }

  /// The remainder has the divisor's sign, as in Python.
  TT_HD static float modulo(float a, float b) {
    const float rest = fmodf(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  }

  TT_HD static float of_two(Opcode opcode, float a, float b) {
    switch (opcode) {
      case Opcode::add: return a + b;
      case Opcode::subtract: return a - b;
      case Opcode::multiply: return a * b;
      case Opcode::divide: return a / b;
      case Opcode::modulo: return modulo(a, b);
      case Opcode::power: return b == 2 ? a * a : powf(a, b);
      case Opcode::less: return truth(a < b);
      case Opcode::less_equal: return truth(a <= b);
      case Opcode::greater: return truth(a > b);
      case Opcode::greater_equal: return truth(a >= b);
      case Opcode::equal: return truth(a == b);
      case Opcode::unequal: return truth(a != b);
      case Opcode::logical_and: return truth(a != 0 && b != 0);
      case Opcode::logical_or: return truth(a != 0 || b != 0);
      case Opcode::min: return fminf(a, b);
      case Opcode::max: return fmaxf(a, b);
      default: return atan2f(a, b);
    }
  }

  TT_HD static Rgba of_three(Opcode opcode, Rgba a, Rgba b, Rgba c) {
    const auto at = [&](int lane) {
      const float first = lane_of(a, lane);
      const float second = lane_of(b, lane);
      const float third = lane_of(c, lane);
      if (opcode == Opcode::choose) return first != 0 ? second : third;
      return opcode == Opcode::clamp ? clamped(first, second, third) : first * (1 - third) + second * third;
    };
    return opcode == Opcode::rgb ? Rgba{a.r, b.r, c.r, 1} : Rgba{at(0), at(1), at(2), at(3)};
  }

  /// Evaluates one instruction. A single-channel value is broadcast to all four lanes.
  TT_HD Rgba evaluate(Instruction instruction, const Rgba* operands, const auto& image, int x, int y) const {
    const Opcode opcode = instruction.opcode;
    switch (opcode) {
      case Opcode::constant: return splat(constants[instruction.argument]);
      case Opcode::pixel: return image(x, y);
      case Opcode::image: return image[Input{instruction.argument}](x, y);
      case Opcode::x: return splat(static_cast<float>(x));
      case Opcode::y: return splat(static_cast<float>(y));
      case Opcode::width: return splat(width);
      case Opcode::height: return splat(height);
      case Opcode::channel: return splat(lane_of(operands[0], instruction.argument));
      case Opcode::luma: return splat(luma(operands[0]));
      default: break;
    }
    if (operand_count(opcode) == 1) return each(operands[0], [&](float v) { return of_one(opcode, v); });
    if (operand_count(opcode) == 3) return of_three(opcode, operands[0], operands[1], operands[2]);
    return each(operands[0], operands[1], [&](float a, float b) { return of_two(opcode, a, b); });
  }

  TT_HD void execute(Instruction instruction, Rgba* stack, const auto& image, int x, int y) const {
    stack[instruction.place] = evaluate(instruction, stack + instruction.place, image, x, y);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    Rgba stack[stack_size];
    stack[0] = {};
    for (int i = 0; i < length; ++i) execute(program[i], stack, image, x, y);
    return keeping_alpha(stack[0], image(x, y), structure);
  }
};

/// A `Formula` whose program is given at compile time. Each word packs an `Instruction`'s opcode, place and argument,
/// from the lowest byte up.
template <unsigned... Words>
struct CompiledFormula : Formula {
  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    Rgba stack[stack_size];
    (execute({static_cast<Opcode>(Words & 255), Words >> 8 & 255, Words >> 16 & 255, 0}, stack, image, x, y), ...);
    return keeping_alpha(stack[0], image(x, y), structure);
  }
};

}  // namespace tt
