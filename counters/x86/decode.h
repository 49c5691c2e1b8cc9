// The arithmetic in one x86-64 instruction, from its bytes alone.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/operation.h"

namespace peakbench::counters::x86 {

inline constexpr std::size_t max_instruction_bytes = 15;

// The shapes of the AMX tiles, laid out as LDTILECFG reads them.
struct TileConfig {
  std::array<std::uint8_t, 16> header{};
  std::array<std::uint16_t, 16> row_bytes{};
  std::array<std::uint8_t, 16> rows{};
};

// A subtraction is an add. A masked instruction counts at its full width, and x87 counts as FP64.
struct Arithmetic {
  Op op{};
  Type type{};
  int elements = 0;     // lanes, or the products of a dot product or of tiles
  int vector_bits = 0;  // 0 for scalar and tile instructions
  bool x87 = false;

  [[nodiscard]] int operations() const { return elements * operations_per_element(op); }
  bool operator==(const Arithmetic&) const = default;
};

struct Instruction {
  int length = 0;
  std::optional<Arithmetic> arithmetic;  // none for moves, logic, compares and conversions
  bool avx512 = false;                   // at any width, or on its mask registers
};

// The instruction that `code` starts with, or none if Zydis does not know it. It reads no byte past
// that instruction and allocates nothing, so a signal handler may call it.
std::optional<Instruction> decode(std::span<const std::uint8_t> code, const TileConfig& tiles = {});

}  // namespace peakbench::counters::x86
