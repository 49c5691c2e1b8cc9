// The recurrence that each operation runs on CPU and GPU alike: its host reference and its
// operands.
//
// A chain is one accumulator. Its steps take the two operands of a pair in turn. In a timed run
// the second undoes the first, so values stay finite and normal for ever. Such a run forgets how
// long it was, so the check uses a pair with which every step moves the result.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "core/number_format.h"
#include "core/operation.h"
#include "core/row.h"

namespace peakbench {

struct Instruction {
  Op op{};
  Type type{};

  // The type of one lane of the accumulator. Operand words are as wide.
  [[nodiscard]] constexpr Type sum_type() const {
    if (op == Op::dot || op == Op::mma) return is_integer(type) ? Type::int32 : Type::fp32;
    return is_function() ? Type::fp32 : type;
  }

  // A function f of one argument runs as acc += f(acc) * b. Alone, it would reach a fixed point,
  // or undo itself, within a few steps.
  [[nodiscard]] constexpr bool is_function() const {
    return is_approximate() || op == Op::to_fp32 || op == Op::to_fp16;
  }

  [[nodiscard]] constexpr bool is_approximate() const {
    return op == Op::rcp || op == Op::rsqrt || op == Op::exp2 || op == Op::sin;
  }

  bool operator==(const Instruction&) const = default;
};

// One step on one lane, rounded as IEEE 754 has it:
//   add acc + b    mul acc * b    fma acc + a * b    div b / acc    sqrt sqrt(acc) * b
//   fma_abs_neg |acc| - a * b     dot acc + the products of the elements of a and b
// For INT32, add is acc + a and fma is acc * b + a, which no compiler can shorten. In an INT8 dot
// product a is unsigned; in a matrix product it is signed.
Word step(Instruction instruction, Word acc, Word a, Word b);

enum class Purpose : std::uint8_t { check, random, zero };

constexpr Purpose timed_purpose(Operands operands) {
  return operands == Operands::zero ? Purpose::zero : Purpose::random;
}

// Zeros make sense only for sums and products. Other rows always run on random operands.
constexpr bool runs_on_zeros(Op op) {
  return op == Op::add || op == Op::mul || multiplies_and_adds(op);
}

// A seeded source, so that every run and every unit gets the same values.
class OperandSource {
 public:
  explicit OperandSource(Purpose purpose) : purpose_(purpose) {}

  Word accumulator(Instruction instruction);
  std::array<Word, 2> pair(Instruction instruction);

  // For an FMA whose a is its own accumulator, and so scales it.
  std::array<Word, 2> scaling_pair(Instruction instruction);

  // An element of a matrix or a dot product, of either sign and never zero. For the check it is
  // a small integer, so that sums are exact in any order.
  double element(Type type, double least = 0.5);

  double uniform(double low, double high);

 private:
  Purpose purpose_;
  std::mt19937_64 engine_{20'011'970};
};

}  // namespace peakbench
