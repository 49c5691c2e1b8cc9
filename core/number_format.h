// Numbers as the bits of each type, on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/operation.h"

namespace peakbench {

// Up to 64 bits of a register, in the low bits.
using Word = std::uint64_t;

// Rounds to nearest, ties to even. FP8 is E4M3. Integers wrap.
Word encode(Type type, double value);

// Ignores the bits above the type's width.
double decode(Type type, Word word);

// Whether a word is an integer, zero, or a finite and normal number.
bool is_ordinary(Type type, Word word);

// The index-th word of `width` bits in a little-endian buffer.
Word load_word(std::span<const std::byte> buffer, int width, std::size_t index);
void store_word(std::span<std::byte> buffer, int width, std::size_t index, Word word);

}  // namespace peakbench
