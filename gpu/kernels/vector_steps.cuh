// One step of each recurrence in core/recurrence.h, in PTX.
#pragma once

#include <cstdint>

#include "core/operation.h"
#include "gpu/kernels/launch.h"

namespace peakbench::gpu {

template <Op op, Type type>
struct Step;

// In the PTX, %0 is the accumulator, %1 is a and %2 is b. The registers are untyped bits.
// A floating-point FMA takes the accumulator as a too. With a second register, conflicts between
// register banks cost up to 0.5% in FP32 and 1% in FP16.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names and pieces of an asm statement
#define STEP(op, type, bits, constraint, capability, machine, ptx)                       \
  template <>                                                                            \
  struct Step<Op::op, Type::type> {                                                      \
    using Register = std::uint##bits##_t;                                                \
    static constexpr int first_capability = capability;                                  \
    static constexpr const char* expansion = machine;                                    \
    __device__ static void apply(Register& acc, Register a, Register b) {                \
      asm volatile(ptx : "+" constraint(acc) : constraint(a), constraint(b));            \
    }                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define STEP32(op, type, capability, machine, ptx) STEP(op, type, 32, "r", capability, machine, ptx)
#define STEP64(op, machine, ptx) STEP(op, fp64, 64, "l", 75, machine, ptx)
#define FUNCTION(op, type, capability, machine, ptx)                                     \
  STEP32(op, type, capability, machine " with a carrier FFMA",                           \
         "{.reg .b32 f; .reg .b16 low, high; " ptx " fma.rn.f32 %0, f, %2, %0;}")

STEP64(fma,  "DFMA", "fma.rn.f64 %0, %0, %2, %0;");
STEP64(mul,  "DMUL", "mul.rn.f64 %0, %0, %2;");
STEP64(add,  "DADD", "add.rn.f64 %0, %0, %2;");
STEP64(div,  "MUFU.RCP64H refined by DFMAs", "div.rn.f64 %0, %2, %0;");
STEP64(sqrt, "MUFU.RSQ64H refined by DFMAs, with an uncounted DMUL", "sqrt.rn.f64 %0, %0; mul.rn.f64 %0, %0, %2;");

STEP32(fma,  fp32, 75, "FFMA", "fma.rn.f32 %0, %0, %2, %0;");
STEP32(mul,  fp32, 75, "FMUL", "mul.rn.f32 %0, %0, %2;");
STEP32(add,  fp32, 75, "FADD", "add.rn.f32 %0, %0, %2;");
STEP32(div,  fp32, 75, "MUFU.RCP refined by FFMAs", "div.rn.f32 %0, %2, %0;");
STEP32(sqrt, fp32, 75, "MUFU.RSQ refined by FFMAs, with an uncounted FMUL", "sqrt.rn.f32 %0, %0; mul.rn.f32 %0, %0, %2;");
STEP32(fma_abs_neg, fp32, 75, "FFMA", "{.reg .b32 n, m; neg.f32 n, %0; abs.f32 m, %0; fma.rn.f32 %0, n, %2, m;}");

STEP32(fma, fp16,  75, "HFMA2",      "fma.rn.f16x2 %0, %0, %2, %0;");
STEP32(fma, bf16,  80, "HFMA2.BF16", "fma.rn.bf16x2 %0, %0, %2, %0;");
STEP32(fma, int32, 75, "IMAD",       "mad.lo.u32 %0, %0, %2, %1;");
STEP32(add, int32, 75, "IADD3",      "add.u32 %0, %0, %1;");
STEP32(dot, int8,  75, "IDP.4A",     "dp4a.u32.s32 %0, %1, %2, %0;");

FUNCTION(rcp,     fp32,  75, "MUFU.RCP", "rcp.approx.ftz.f32 f, %0;");
FUNCTION(rsqrt,   fp32,  75, "MUFU.RSQ", "rsqrt.approx.ftz.f32 f, %0;");
FUNCTION(exp2,    fp32,  75, "MUFU.EX2", "ex2.approx.ftz.f32 f, %0;");
FUNCTION(sin,     fp32,  75, "MUFU.SIN after a scaling FMUL,", "sin.approx.ftz.f32 f, %0;");
FUNCTION(to_fp32, int32, 75, "I2F",       "cvt.rn.f32.s32 f, %0;");
FUNCTION(to_fp32, fp16,  75, "HADD2.F32", "mov.b32 {low, high}, %0; cvt.f32.f16 f, high;");
FUNCTION(to_fp16, fp32,  80, "F2FP of two numbers", "cvt.rn.f16x2.f32 f, %0, %1;");
// clang-format on

#undef FUNCTION
#undef STEP64
#undef STEP32
#undef STEP

}  // namespace peakbench::gpu
