// The AArch64 side of cpu/isa.h: its instructions, and the loops that run them.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "cpu/aarch64/encoder.h"
#include "cpu/isa.h"

namespace peakbench::cpu {
namespace {

using aarch64::Condition;
using aarch64::Encoder;
using aarch64::V;
using aarch64::X;
using enum Type;

constexpr int vector_bytes = 16;
constexpr std::string_view scalar = "scalar";
constexpr std::string_view neon = "neon";

struct Entry {
  Instruction instruction;
  std::string_view path;
  std::string_view needs;
  std::string_view mnemonic;
  std::uint32_t opcode;  // with every register field zero
};

// sdot takes both operands as signed. The check's are positive, where that is all the same.
// clang-format off
constexpr auto table = std::to_array<Entry>({
    {{Op::fma, fp64},  scalar, "NEON", "fmadd", 0x1F400000},
    {{Op::mul, fp64},  scalar, "NEON", "fmul",  0x1E600800},
    {{Op::add, fp64},  scalar, "NEON", "fadd",  0x1E602800},
    {{Op::div, fp64},  scalar, "NEON", "fdiv",  0x1E601800},
    {{Op::sqrt, fp64}, scalar, "NEON", "fsqrt", 0x1E61C000},
    {{Op::fma, fp32},  scalar, "NEON", "fmadd", 0x1F000000},
    {{Op::mul, fp32},  scalar, "NEON", "fmul",  0x1E200800},
    {{Op::add, fp32},  scalar, "NEON", "fadd",  0x1E202800},
    {{Op::div, fp32},  scalar, "NEON", "fdiv",  0x1E201800},
    {{Op::sqrt, fp32}, scalar, "NEON", "fsqrt", 0x1E21C000},

    {{Op::fma, fp64},  neon, "NEON", "fmla",  0x4E60CC00},
    {{Op::mul, fp64},  neon, "NEON", "fmul",  0x6E60DC00},
    {{Op::add, fp64},  neon, "NEON", "fadd",  0x4E60D400},
    {{Op::div, fp64},  neon, "NEON", "fdiv",  0x6E60FC00},
    {{Op::sqrt, fp64}, neon, "NEON", "fsqrt", 0x6EE1F800},
    {{Op::fma, fp32},  neon, "NEON", "fmla",  0x4E20CC00},
    {{Op::mul, fp32},  neon, "NEON", "fmul",  0x6E20DC00},
    {{Op::add, fp32},  neon, "NEON", "fadd",  0x4E20D400},
    {{Op::div, fp32},  neon, "NEON", "fdiv",  0x6E20FC00},
    {{Op::sqrt, fp32}, neon, "NEON", "fsqrt", 0x6EA1F800},
    {{Op::fma, fp16},  neon, "FP16", "fmla",  0x4E400C00},
    {{Op::mul, fp16},  neon, "FP16", "fmul",  0x6E401C00},
    {{Op::add, fp16},  neon, "FP16", "fadd",  0x4E401400},
    {{Op::div, fp16},  neon, "FP16", "fdiv",  0x6E403C00},
    {{Op::sqrt, fp16}, neon, "FP16", "fsqrt", 0x6EF9F800},

    {{Op::dot, bf16},  neon, "BF16",    "bfdot",  0x6E40FC00},
    {{Op::dot, int8},  neon, "DotProd", "sdot",   0x4E809400},
    {{Op::mma, bf16},  neon, "BF16",    "bfmmla", 0x6E40EC00},
    {{Op::mma, int8},  neon, "I8MM",    "smmla",  0x4E80A400},
});
// clang-format on

std::uint32_t opcode_of(Instruction instruction, std::string_view path) {
  for (const Entry& entry : table) {
    if (entry.instruction == instruction && entry.path == path) return entry.opcode;
  }
  throw std::logic_error("no such A64 instruction");
}

// One step of the recurrence in core/recurrence.h.
void emit_step(Encoder& code, const Form& form, const Step& step) {
  const std::uint32_t opcode = opcode_of(form.instruction, form.path);
  const auto [op, type] = form.instruction;
  if (op == Op::div) {
    code.emit(opcode, step.acc, step.b, step.acc);
  } else if (op == Op::sqrt) {
    code.emit(opcode, step.acc, step.acc);
    code.emit(opcode_of({Op::mul, type}, form.path), step.acc, step.acc, step.b);
  } else if (multiplies_and_adds(op)) {
    // Only the scalar form names its addend.
    code.emit(opcode, step.acc, step.a, step.b, form.path == scalar ? step.acc : 0);
  } else {
    code.emit(opcode, step.acc, step.acc, step.b);
  }
}

}  // namespace

std::vector<Form> instruction_forms(const Processor& processor) {
  std::vector<Form> forms;
  for (const Entry& entry : table) {
    Form& form = forms.emplace_back(
        Form{.instruction = entry.instruction,
             .path = std::string(entry.path),
             .mnemonic = std::string(entry.mnemonic),
             .register_bytes = vector_bytes,
             .used_bytes = entry.path == scalar ? bits(entry.instruction.type) / 8 : vector_bytes,
             .registers = 32});
    if (!processor.has(entry.needs)) form.missing_feature = entry.needs;
  }
  return forms;
}

std::vector<std::uint8_t> encode_loop(const LoopPlan& plan, const Processor& /*processor*/) {
  constexpr X in{0};
  constexpr X out{1};
  constexpr X limit{2};
  constexpr X scratch{3};
  constexpr X trips = in;
  Encoder code;
  code.enter();
  for (std::size_t i = 0; i < plan.registers.size(); ++i) {
    code.ldr(static_cast<V>(i), in, i * vector_bytes);
  }
  code.mov(trips, 0);
  const Encoder::Label trip = code.aligned_label();
  for (const Step& step : plan.steps) emit_step(code, plan.forms[step.form], step);
  code.end_trip(trip, trips, limit, scratch);
  for (std::size_t i = 0; i < plan.registers.size(); ++i) {
    code.str(static_cast<V>(i), out, i * vector_bytes);
  }
  code.leave();
  return code.bytes();
}

// The multiply is 32 bits wide, since the 64-bit one ends early on some cores. It takes 2 cycles on
// Neoverse and 3 on Apple's cores, and the chain avoids the addend, which is forwarded sooner.
std::vector<std::uint8_t> encode_probe(Probe probe) {
  constexpr X trips{0};
  constexpr X value{1};
  constexpr X odd{2};
  Encoder code;
  code.add(value, X::sp, 1);
  code.mul_32(odd, value, value);
  const Encoder::Label trip = code.aligned_label();
  for (int i = 0; i < probe_instructions_per_trip; ++i) {
    if (probe == Probe::add_chain) code.add_32(value, value, odd);
    if (probe == Probe::multiply_chain) code.mul_32(value, value, odd);
    if (probe == Probe::no_ops) code.nop();
  }
  code.subs(trips, trips, 1);
  code.branch_back(Condition::not_equal, trip);
  code.ret();
  return code.bytes();
}

// The system timer may tick as slowly as 24 MHz, which is Apple's rate.
double timer_tick_seconds() { return 1 / 24e6; }

void relax() { asm volatile("yield"); }

void discard_fetched_code() { asm volatile("isb" ::: "memory"); }

}  // namespace peakbench::cpu
