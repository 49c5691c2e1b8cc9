// The name of an x86 register width, as row ids spell it.
#pragma once

namespace peakbench::counters::x86 {

// 0 bits is scalar.
constexpr const char* path_of(int vector_bits) {
  if (vector_bits == 0) return "scalar";
  if (vector_bits == 128) return "sse";
  return vector_bits == 256 ? "avx" : "avx512";
}

}  // namespace peakbench::counters::x86
