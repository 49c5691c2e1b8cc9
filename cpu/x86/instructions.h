// The table of x86 instructions.
#pragma once

#include <xbyak/xbyak.h>

#include <span>
#include <string_view>

#include "core/recurrence.h"

namespace peakbench::cpu::x86 {

using Assembler = Xbyak::CodeGenerator;
using Reg = const Xbyak::Xmm&;

// The registers that an entry works on.
enum class Shape : std::uint8_t {
  scalar,
  packed,      // 128, 256 and 512 bits
  packed_vex,  // 128 and 256 bits, in the VEX encoding of an instruction that also has an EVEX one
  tile,
};

struct Entry {
  Instruction instruction;
  Shape shape;
  std::string_view needs;
  std::string_view mnemonic;
  // One step of the recurrence in core/recurrence.h.
  void (*emit)(Assembler& code, Reg acc, Reg a, Reg b);
  // The two-operand form, for a CPU with no AVX. It may overwrite `spare`.
  void (*emit_sse)(Assembler& code, Reg acc, Reg spare, Reg b) = nullptr;
};

std::span<const Entry> instruction_table();

}  // namespace peakbench::cpu::x86
