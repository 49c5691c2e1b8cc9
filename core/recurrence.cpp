#include "core/recurrence.h"

#include <cmath>
#include <stdexcept>

namespace peakbench {
namespace {

// Products of the narrow types are exact in a double. FP32 needs its own single rounding.
Word fused(Type type, double a, double b, double c) {
  if (type != Type::fp32) return encode(type, std::fma(a, b, c));
  return encode(type,
                std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)));
}

Word dot_product(Instruction instruction, Word acc, Word a, Word b) {
  const Type type = instruction.type;
  const bool unsigned_a = instruction.op == Op::dot && type == Type::int8;
  double sum = decode(instruction.sum_type(), acc);
  for (int shift = 0; shift < 32; shift += bits(type)) {
    const double left =
        unsigned_a ? static_cast<std::uint8_t>(a >> shift) : decode(type, a >> shift);
    sum += left * decode(type, b >> shift);
  }
  return encode(instruction.sum_type(), sum);
}

// Conversions read the accumulator's bits as their input, and a packed result as an FP32 number.
double function_of(Instruction instruction, Word acc, Word a) {
  const double x = decode(Type::fp32, acc);
  switch (instruction.op) {
    case Op::rcp:
      return 1 / x;
    case Op::rsqrt:
      return 1 / std::sqrt(x);
    case Op::exp2:
      return std::exp2(x);
    case Op::sin:
      return std::sin(x);
    case Op::to_fp32:
      return decode(instruction.type, instruction.type == Type::fp16 ? acc >> 16 : acc);
    default:
      return decode(Type::fp32,
                    (encode(Type::fp16, x) << 16) | encode(Type::fp16, decode(Type::fp32, a)));
  }
}

}  // namespace

Word step(Instruction instruction, Word acc, Word a, Word b) {
  const Op op = instruction.op;
  if (op == Op::dot || op == Op::mma) return dot_product(instruction, acc, a, b);
  const Type type = instruction.sum_type();
  if (type == Type::int32)
    return static_cast<std::uint32_t>(op == Op::add ? acc + a : (acc * b) + a);
  const double sum = decode(type, acc);
  const double right = decode(type, b);
  if (instruction.is_function()) return fused(type, function_of(instruction, acc, a), right, sum);
  // A double has over twice the digits of the narrower types, so rounding twice does no harm.
  switch (op) {
    case Op::add:
      return encode(type, sum + right);
    case Op::mul:
      return encode(type, sum * right);
    case Op::fma:
      return fused(type, decode(type, a), right, sum);
    case Op::fma_abs_neg:
      return fused(type, -decode(type, a), right, std::abs(sum));
    case Op::div:
      return encode(type, right / sum);
    case Op::sqrt:
      return encode(type, decode(type, encode(type, std::sqrt(sum))) * right);
    default:
      throw std::logic_error("this operation has no recurrence");
  }
}

double OperandSource::uniform(double low, double high) {
  return low + ((high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53);
}

double OperandSource::element(Type type, double least) {
  if (purpose_ == Purpose::zero) return 0;
  const double sign = (engine_() & 1) != 0 ? 1 : -1;
  if (purpose_ == Purpose::check) return sign * std::floor(uniform(1, 3));
  if (is_integer(type)) return sign * std::floor(uniform(1, 128));
  return decode(type, encode(type, sign * uniform(least, 1)));
}

Word OperandSource::accumulator(Instruction instruction) {
  if (purpose_ == Purpose::zero) return 0;
  const Type type = instruction.sum_type();
  if (is_integer(type)) return static_cast<std::uint32_t>(engine_());
  if (purpose_ == Purpose::check && type != instruction.type && !instruction.is_function()) {
    return encode(type, element(type));
  }
  return encode(type, instruction.op == Op::fma_abs_neg ? uniform(-2, -1) : uniform(1, 2));
}

std::array<Word, 2> OperandSource::scaling_pair(Instruction instruction) {
  if (purpose_ == Purpose::zero) return {0, 0};
  const Type type = instruction.type;
  const double sign = instruction.op == Op::fma_abs_neg ? -1 : 1;
  // Large enough to move a BF16 number, and small enough that hundreds of steps fit in FP16.
  const double first = decode(type, encode(type, uniform(0.02, 0.03)));
  const double second = purpose_ == Purpose::check ? uniform(0.01, 0.015) : (1 / (1 + first)) - 1;
  return {encode(type, sign * first), encode(type, sign * second)};
}

std::array<Word, 2> OperandSource::pair(Instruction instruction) {
  const auto [op, type] = instruction;
  const bool check = purpose_ == Purpose::check;
  if (purpose_ == Purpose::zero) return {0, 0};
  if (op == Op::dot || op == Op::mma) {
    std::array<Word, 2> words{};
    for (int shift = 0; shift < 32; shift += bits(type)) {
      const double value = element(type);
      words[0] |= encode(type, check ? std::abs(value) : value) << shift;
      words[1] |= encode(type, check ? std::abs(element(type)) : -value) << shift;
    }
    return words;
  }
  const Type sum = instruction.sum_type();
  // Odd multipliers lose no bits.
  if (is_integer(sum))
    return {static_cast<std::uint32_t>(engine_() | 1), static_cast<std::uint32_t>(engine_() | 1)};

  // A function's steps are small. In a timed run they are so small that rounding stops any drift.
  double scale = 1;
  if (instruction.is_function()) scale = check ? 0x1p-10 : 0x1p-16;
  if (instruction.is_function() && type == Type::int32) scale *= 0x1p-30;
  if (check)
    return {encode(sum, scale * uniform(1.02, 1.08)), encode(sum, scale * uniform(1.12, 1.18))};

  const double first = decode(sum, encode(sum, scale * uniform(1.1, 1.9)));
  double second = -first;
  if (op == Op::mul) second = 1 / first;
  if (op == Op::div || op == Op::sqrt) second = first;
  return {encode(sum, first), encode(sum, second)};
}

}  // namespace peakbench
