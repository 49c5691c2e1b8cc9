#include "cpu/x86/instructions.h"

#include <array>

namespace peakbench::cpu::x86 {
namespace {

Xbyak::Tmm tmm(Reg reg) { return Xbyak::Tmm(reg.getIdx()); }

// Xbyak names each instruction by a member function, so only a macro can take a mnemonic once
// for both the code and the report.
// clang-format off
#define EMIT(...) []([[maybe_unused]] Assembler& code, Reg acc, [[maybe_unused]] Reg a, Reg b) { __VA_ARGS__; }
#define ACCUMULATE(name) #name, EMIT(code.name(acc, a, b))
#define UPDATE(name) #name, EMIT(code.name(acc, acc, b))
#define DIVIDE(name) #name, EMIT(code.name(acc, b, acc))
#define ROOT(name, times) #name, EMIT(code.name(acc, acc); code.times(acc, acc, b))
#define SCALAR_ROOT(name, times) #name, EMIT(code.name(acc, acc, acc); code.times(acc, acc, b))
#define TILES(name) #name, EMIT(code.name(tmm(acc), tmm(a), tmm(b)))
#define SSE_UPDATE(name) EMIT(code.name(acc, b))
#define SSE_DIVIDE(name) EMIT(code.movaps(a, b); code.name(a, acc); code.movaps(acc, a))
#define SSE_ROOT(name, times) EMIT(code.name(acc, acc); code.times(acc, b))


using enum Type;
using enum Shape;

constexpr auto table = std::to_array<Entry>({
    {{Op::fma, fp64},  scalar, "FMA",  ACCUMULATE(vfmadd231sd)},
    {{Op::fma, fp64},  packed, "FMA",  ACCUMULATE(vfmadd231pd)},
    {{Op::mul, fp64},  scalar, "SSE2", UPDATE(vmulsd), SSE_UPDATE(mulsd)},
    {{Op::mul, fp64},  packed, "SSE2", UPDATE(vmulpd), SSE_UPDATE(mulpd)},
    {{Op::add, fp64},  scalar, "SSE2", UPDATE(vaddsd), SSE_UPDATE(addsd)},
    {{Op::add, fp64},  packed, "SSE2", UPDATE(vaddpd), SSE_UPDATE(addpd)},
    {{Op::div, fp64},  scalar, "SSE2", DIVIDE(vdivsd), SSE_DIVIDE(divsd)},
    {{Op::div, fp64},  packed, "SSE2", DIVIDE(vdivpd), SSE_DIVIDE(divpd)},
    {{Op::sqrt, fp64}, scalar, "SSE2", SCALAR_ROOT(vsqrtsd, vmulsd), SSE_ROOT(sqrtsd, mulsd)},
    {{Op::sqrt, fp64}, packed, "SSE2", ROOT(vsqrtpd, vmulpd), SSE_ROOT(sqrtpd, mulpd)},

    {{Op::fma, fp32},  scalar, "FMA",  ACCUMULATE(vfmadd231ss)},
    {{Op::fma, fp32},  packed, "FMA",  ACCUMULATE(vfmadd231ps)},
    {{Op::mul, fp32},  scalar, "SSE2", UPDATE(vmulss), SSE_UPDATE(mulss)},
    {{Op::mul, fp32},  packed, "SSE2", UPDATE(vmulps), SSE_UPDATE(mulps)},
    {{Op::add, fp32},  scalar, "SSE2", UPDATE(vaddss), SSE_UPDATE(addss)},
    {{Op::add, fp32},  packed, "SSE2", UPDATE(vaddps), SSE_UPDATE(addps)},
    {{Op::div, fp32},  scalar, "SSE2", DIVIDE(vdivss), SSE_DIVIDE(divss)},
    {{Op::div, fp32},  packed, "SSE2", DIVIDE(vdivps), SSE_DIVIDE(divps)},
    {{Op::sqrt, fp32}, scalar, "SSE2", SCALAR_ROOT(vsqrtss, vmulss), SSE_ROOT(sqrtss, mulss)},
    {{Op::sqrt, fp32}, packed, "SSE2", ROOT(vsqrtps, vmulps), SSE_ROOT(sqrtps, mulps)},

    {{Op::fma, fp16},  packed, "AVX512-FP16", ACCUMULATE(vfmadd231ph)},
    {{Op::mul, fp16},  packed, "AVX512-FP16", UPDATE(vmulph)},
    {{Op::add, fp16},  packed, "AVX512-FP16", UPDATE(vaddph)},
    {{Op::div, fp16},  packed, "AVX512-FP16", DIVIDE(vdivph)},
    {{Op::sqrt, fp16}, packed, "AVX512-FP16", ROOT(vsqrtph, vmulph)},

    {{Op::dot, bf16},  packed,     "AVX512-BF16", ACCUMULATE(vdpbf16ps)},
    {{Op::dot, int8},  packed_vex, "AVX-VNNI",    "vpdpbusd", EMIT(code.vpdpbusd(acc, a, b, Xbyak::VexEncoding))},
    {{Op::dot, int8},  packed,     "AVX512-VNNI", "vpdpbusd", EMIT(code.vpdpbusd(acc, a, b, Xbyak::EvexEncoding))},

    {{Op::mma, bf16},  tile, "AMX-BF16", TILES(tdpbf16ps)},
    {{Op::mma, fp16},  tile, "AMX-FP16", TILES(tdpfp16ps)},
    {{Op::mma, int8},  tile, "AMX-INT8", TILES(tdpbssd)},
});
// clang-format on

}  // namespace

std::span<const Entry> instruction_table() { return table; }

}  // namespace peakbench::cpu::x86
