#include "counters/papi/known_loops.h"

#include <algorithm>

#include "core/errors.h"

namespace peakbench::counters::papi {

#ifdef __x86_64__
namespace {

constexpr int instructions_per_trip = 16;

// The operands are zeros, which cause no assist. An instruction's name must be literal text for the
// assembler, so only a macro can multiply the widths out.
// clang-format off
#define LOOP(instruction, after) [](std::uint64_t trips) { \
  asm volatile("xorps %%xmm0, %%xmm0; 1: .rept %c1; " instruction "; .endr; dec %0; jnz 1b; " after \
               : "+r"(trips) : "i"(instructions_per_trip) : "xmm0", "cc"); }
#define SSE(name) LOOP(name " %%xmm0, %%xmm0", "")
#define AVX(name, reg) LOOP(name " %%" reg "0, %%" reg "0, %%" reg "0", "vzeroupper")
#define NARROW(suffix) \
  SSE("add" suffix), SSE("mul" suffix), SSE("div" suffix), AVX("vfmadd231" suffix, "xmm")
#define WIDE(suffix, reg) \
  AVX("vadd" suffix, reg), AVX("vmul" suffix, reg), AVX("vdiv" suffix, reg), AVX("vfmadd231" suffix, reg)

constexpr std::array ops{Op::add, Op::mul, Op::div, Op::fma};

struct Width {
  Type type;
  int vector_bits;  // 0 for scalar
  std::array<void (*)(std::uint64_t), ops.size()> loops;
};

constexpr auto widths = std::to_array<Width>({
    {Type::fp64, 0,   {NARROW("sd")}},
    {Type::fp64, 128, {NARROW("pd")}},
    {Type::fp64, 256, {WIDE("pd", "ymm")}},
    {Type::fp64, 512, {WIDE("pd", "zmm")}},
    {Type::fp32, 0,   {NARROW("ss")}},
    {Type::fp32, 128, {NARROW("ps")}},
    {Type::fp32, 256, {WIDE("ps", "ymm")}},
    {Type::fp32, 512, {WIDE("ps", "zmm")}},
});
// clang-format on

}  // namespace

int widest_vector_bits() {
  if (__builtin_cpu_supports("avx512f")) return 512;
  return __builtin_cpu_supports("avx") ? 256 : 128;
}

std::vector<KnownLoop> known_loops(Type type) {
  std::vector<KnownLoop> loops;
  for (std::size_t i = 0; i < ops.size(); ++i) {
    if (ops.at(i) == Op::fma && !__builtin_cpu_supports("fma")) continue;
    for (const Width& width : widths) {
      if (width.type != type || width.vector_bits > widest_vector_bits()) continue;
      const double lanes = std::max(1, width.vector_bits / bits(type));
      loops.push_back({ops.at(i),
                       lanes == 1 ? "scalar" : std::to_string(width.vector_bits) + "-bit",
                       lanes * instructions_per_trip, width.loops.at(i)});
    }
  }
  return loops;
}

#else

int widest_vector_bits() { return 128; }

std::vector<KnownLoop> known_loops(Type /*type*/) {
  throw Unavailable("counters are calibrated on x86-64 only");
}

#endif

}  // namespace peakbench::counters::papi
