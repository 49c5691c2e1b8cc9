#include "core/number_format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace peakbench {
namespace {

struct Layout {
  int exponent_bits;
  int fraction_bits;
  int padding_bits = 0;  // below the fraction

  [[nodiscard]] int bias() const { return (1 << (exponent_bits - 1)) - 1; }
};

Layout layout(Type type) {
  switch (type) {
    case Type::fp64:
      return {11, 52};
    case Type::fp32:
      return {8, 23};
    case Type::tf32:
      return {8, 10, 13};
    case Type::fp16:
      return {5, 10};
    case Type::bf16:
      return {8, 7};
    default:
      return {4, 3};
  }
}

constexpr Word mask(int width) { return width >= 64 ? ~Word{0} : (Word{1} << width) - 1; }

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<Word>(exponent + 1023) << 52);
}

// The rounded significand carries into the exponent by itself. E4M3 keeps numbers in its top
// exponent, which no operand here reaches, so it is treated like the others.
Word encode_narrow(Layout format, double value) {
  const int least = 1 - format.bias();
  const Word infinity = mask(format.exponent_bits) << format.fraction_bits;
  Word magnitude = infinity;
  if (std::isfinite(value)) {
    const int exponent = value == 0 ? least : std::max(std::ilogb(value), least);
    const double scaled = std::abs(value) * power_of_two(format.fraction_bits - exponent);
    magnitude = (static_cast<Word>(exponent - least) << format.fraction_bits) +
                static_cast<Word>(std::nearbyint(scaled));
  }
  const Word sign = std::signbit(value) ? Word{1} : 0;
  return ((sign << (format.exponent_bits + format.fraction_bits)) | std::min(magnitude, infinity))
         << format.padding_bits;
}

double decode_narrow(Layout format, Word word) {
  word >>= format.padding_bits;
  const Word fraction = word & mask(format.fraction_bits);
  const Word exponent = (word >> format.fraction_bits) & mask(format.exponent_bits);
  const double sign = ((word >> (format.exponent_bits + format.fraction_bits)) & 1) != 0 ? -1 : 1;
  if (exponent == mask(format.exponent_bits)) {
    return fraction == 0 ? sign * std::numeric_limits<double>::infinity() : std::nan("");
  }
  const Word significand = exponent == 0 ? fraction : fraction | (Word{1} << format.fraction_bits);
  const int scale = std::max(static_cast<int>(exponent), 1) - format.bias() - format.fraction_bits;
  return sign * static_cast<double>(significand) * power_of_two(scale);
}

}  // namespace

Word encode(Type type, double value) {
  if (type == Type::fp64) return std::bit_cast<Word>(value);
  if (type == Type::fp32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  if (is_integer(type)) return static_cast<Word>(std::llround(value)) & mask(bits(type));
  return encode_narrow(layout(type), value);
}

double decode(Type type, Word word) {
  switch (type) {
    case Type::fp64:
      return std::bit_cast<double>(word);
    case Type::fp32:
      return std::bit_cast<float>(static_cast<std::uint32_t>(word));
    case Type::int32:
      return static_cast<std::int32_t>(word);
    case Type::int8:
      return static_cast<std::int8_t>(word);
    default:
      return decode_narrow(layout(type), word);
  }
}

bool is_ordinary(Type type, Word word) {
  if (is_integer(type)) return true;
  const double value = std::abs(decode(type, word));
  return value == 0 || (std::isfinite(value) && value >= power_of_two(1 - layout(type).bias()));
}

Word load_word(std::span<const std::byte> buffer, int width, std::size_t index) {
  const auto bytes = static_cast<std::size_t>(width / 8);
  Word word = 0;
  std::memcpy(&word, buffer.subspan(index * bytes, bytes).data(), bytes);
  return word;
}

void store_word(std::span<std::byte> buffer, int width, std::size_t index, Word word) {
  const auto bytes = static_cast<std::size_t>(width / 8);
  std::memcpy(buffer.subspan(index * bytes, bytes).data(), &word, bytes);
}

}  // namespace peakbench
