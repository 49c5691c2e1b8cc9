// Number types, operations, and the one statement of what counts as a FLOP.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/names.h"

namespace peakbench {

enum class Type : std::uint8_t { fp64, fp32, tf32, fp16, bf16, fp8, int32, int8 };
constexpr auto names(Type /*tag*/) {
  return std::array{"fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "int32", "int8"};
}

constexpr bool is_integer(Type type) { return type == Type::int32 || type == Type::int8; }

// The bits that one element takes in a register.
constexpr int bits(Type type) {
  constexpr std::array widths{64, 32, 32, 16, 16, 8, 32, 8};
  return widths.at(static_cast<std::size_t>(type));
}

// An operation's type is that of its inputs.
enum class Op : std::uint8_t {
  add,
  mul,
  fma,
  fma_abs_neg,  // an FMA whose addend has an absolute value and a negation on it
  dot,          // the products of the elements in 32 bits, added to a 32-bit accumulator
  div,
  sqrt,
  rcp,  // this and the next three are the GPU's approximate special functions
  rsqrt,
  exp2,
  sin,
  to_fp32,
  to_fp16,
  tex,  // one bilinear sample
  mma,
  mma_sparse,
  move,  // one byte loaded or stored
};
constexpr auto names(Op /*tag*/) {
  return std::array{"add",     "mul", "fma",   "fma-abs-neg", "dot", "div",
                    "sqrt",    "rcp", "rsqrt", "exp2",        "sin", "to-fp32",
                    "to-fp16", "tex", "mma",   "mma-sparse",  "move"};
}

constexpr bool multiplies_and_adds(Op op) {
  return op == Op::fma || op == Op::fma_abs_neg || op == Op::dot || op == Op::mma ||
         op == Op::mma_sparse;
}

// Operations per input element. A sparse product counts the zeros that it skips, as vendors do.
constexpr int operations_per_element(Op op) { return multiplies_and_adds(op) ? 2 : 1; }

inline constexpr std::string_view flop_unit = "FLOP/s";
inline constexpr std::string_view op_unit = "OP/s";
inline constexpr std::string_view texel_unit = "texel/s";
inline constexpr std::string_view byte_unit = "B/s";

constexpr std::string_view rate_unit(Op op, Type type) {
  if (op == Op::tex) return texel_unit;
  if (op == Op::move) return byte_unit;
  const bool arithmetic =
      multiplies_and_adds(op) || op == Op::add || op == Op::mul || op == Op::div || op == Op::sqrt;
  return arithmetic && !is_integer(type) ? flop_unit : op_unit;
}

// A bilinear sample is three interpolations of 3 FLOPs each, with 8-bit weights. This equivalent
// is shown apart, and is never added to a ceiling.
inline constexpr int flops_per_texel_channel = 9;

// What one core or SM does of one kind of operation in one trip of a kernel's loop.
struct Work {
  Op op{};
  Type type{};
  double operations = 0;  // in the terms of rate_unit(): an FMA is 2 for each element

  [[nodiscard]] double elements() const { return operations / operations_per_element(op); }
};

// A mix is in texel/s if it samples textures, in FLOP/s if all of it is FLOPs, and else in OP/s.
std::string_view rate_unit(const std::vector<Work>& mix);

// The operations of a mix that count toward its rate.
double rated_operations(const std::vector<Work>& mix);

}  // namespace peakbench
