#include "cpu/aarch64/encoder.h"

#include <stdexcept>

namespace peakbench::cpu::aarch64 {
namespace {

constexpr std::size_t saved_vectors = 8;
constexpr std::size_t saved_generals = 4;
constexpr std::size_t vectors_bytes = saved_vectors * 16;
constexpr std::size_t frame_bytes = vectors_bytes + (saved_generals * 8);

std::uint32_t immediate(std::size_t value, std::size_t unit, std::size_t bound) {
  if (value % unit != 0 || value / unit >= bound) {
    throw std::logic_error("an immediate does not fit its A64 instruction");
  }
  return static_cast<std::uint32_t>(value / unit);
}

void each_saved_register(const auto& move) {
  for (std::size_t i = 0; i < saved_vectors; ++i) move(static_cast<V>(8 + i), 16 * i);
  for (std::size_t i = 0; i < saved_generals; ++i) {
    move(static_cast<X>(19 + i), vectors_bytes + (8 * i));
  }
}

}  // namespace

std::uint32_t Encoder::scaled(std::size_t value, std::size_t unit) {
  return immediate(value, unit, 1U << 12) << 10;
}

Encoder::Label Encoder::aligned_label() {
  while (here() % 16 != 0) nop();
  return here();
}

void Encoder::stnp(V first, V second, X base, std::size_t offset) {
  emit(0xAC000000 | (immediate(offset, 16, pair_reach / 16) << 15), first, base, 0, second);
}

void Encoder::mov(X d, std::uint64_t value) {
  constexpr std::uint32_t movz = 0xD2800000;
  constexpr std::uint32_t movk = 0xF2800000;
  for (std::uint32_t part = 0; part == 0 || value != 0; ++part, value >>= 16) {
    const auto low = static_cast<std::uint32_t>(value & 0xFFFF);
    emit((part == 0 ? movz : movk) | (part << 21) | (low << 5), d);
  }
}

void Encoder::branch_back(Condition condition, Label target) {
  constexpr std::uint32_t span = 1U << 19;
  emit(0x54000000 | ((span - immediate(here() - target, 1, span / 2)) << 5), condition);
}

void Encoder::enter() {
  sub(X::sp, X::sp, frame_bytes);
  each_saved_register([this](auto reg, std::size_t offset) { str(reg, X::sp, offset); });
}

void Encoder::leave() {
  each_saved_register([this](auto reg, std::size_t offset) { ldr(reg, X::sp, offset); });
  add(X::sp, X::sp, frame_bytes);
  ret();
}

void Encoder::end_trip(Label start, X trips, X limit_address, X scratch) {
  add(trips, trips, 1);
  ldr(scratch, limit_address, 0);
  cmp(trips, scratch);
  branch_back(Condition::lower, start);
}

std::vector<std::uint8_t> Encoder::bytes() const {
  const auto* first = reinterpret_cast<const std::uint8_t*>(words_.data());
  return {first, first + (words_.size() * sizeof(std::uint32_t))};
}

}  // namespace peakbench::cpu::aarch64
