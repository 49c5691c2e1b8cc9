#include "counters/x86/single_step.h"

#include <cpuid.h>
#include <ucontext.h>

#include <csignal>
#include <cstring>

#include "core/errors.h"
#include "counters/x86/decode.h"

namespace peakbench::counters::x86 {
namespace {

constexpr greg_t trap_flag = 0x100;
constexpr unsigned tile_config_component = 17;
constexpr std::size_t xsave_header_offset = 512;

struct Stepping {
  Trace* trace = nullptr;
  unsigned tile_config_offset = 0;  // in the XSAVE area; 0 without AMX
  volatile std::sig_atomic_t wanted = 0;
};
thread_local Stepping stepping;

unsigned find_tile_config_offset() {
  unsigned size = 0;
  unsigned offset = 0;
  unsigned unused = 0;
  __get_cpuid_count(0xD, tile_config_component, &size, &offset, &unused, &unused);
  return size == sizeof(TileConfig) ? offset : 0;
}

// The kernel saves the interrupted thread's registers, tile shapes included, in the signal frame.
TileConfig tile_config(const ucontext_t& context) {
  TileConfig tiles;
  if (stepping.tile_config_offset == 0) return tiles;
  const auto* area = reinterpret_cast<const std::uint8_t*>(context.uc_mcontext.fpregs);
  std::uint64_t saved = 0;
  std::memcpy(&saved, area + xsave_header_offset, sizeof saved);
  if ((saved >> tile_config_component) & 1) {
    std::memcpy(static_cast<void*>(&tiles), area + stepping.tile_config_offset, sizeof tiles);
  }
  return tiles;
}

// Runs before each instruction, and keeps the flag set for as long as steps are wanted. QEMU 7
// enters handlers with a misaligned stack.
[[gnu::force_align_arg_pointer]] void on_trap(int /*signal*/, siginfo_t* /*info*/, void* frame) {
  auto& context = *static_cast<ucontext_t*>(frame);
  greg_t* registers = context.uc_mcontext.gregs;
  if (!stepping.wanted) {
    registers[REG_EFL] &= ~trap_flag;
    return;
  }
  registers[REG_EFL] |= trap_flag;

  Trace& trace = *stepping.trace;
  ++trace.steps;
  const auto* next = reinterpret_cast<const std::uint8_t*>(registers[REG_RIP]);
  const auto instruction = decode({next, max_instruction_bytes}, tile_config(context));
  if (!instruction) {
    ++trace.undecoded;
  } else if (const auto& arithmetic = instruction->arithmetic) {
    Executed& executed = trace.of(arithmetic->op, arithmetic->type);
    ++executed.instructions;
    executed.elements += arithmetic->elements;
  }
}

class TrapEachInstruction {
 public:
  explicit TrapEachInstruction(Trace& trace) {
    struct sigaction action{};
    action.sa_sigaction = on_trap;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGTRAP, &action, &previous_action_);
    // A trap that is blocked ends the process, and a parent can pass its mask on.
    sigset_t trap;
    sigemptyset(&trap);
    sigaddset(&trap, SIGTRAP);
    pthread_sigmask(SIG_UNBLOCK, &trap, &previous_mask_);

    stepping.trace = &trace;
    stepping.tile_config_offset = find_tile_config_offset();
    stepping.wanted = 1;
    asm volatile("int3" ::: "memory");
  }
  ~TrapEachInstruction() {
    stepping.wanted = 0;
    pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
    sigaction(SIGTRAP, &previous_action_, nullptr);
  }
  TrapEachInstruction(const TrapEachInstruction&) = delete;
  TrapEachInstruction& operator=(const TrapEachInstruction&) = delete;

 private:
  struct sigaction previous_action_{};
  sigset_t previous_mask_{};
};

}  // namespace

Trace single_step(const std::function<void()>& body) {
  Trace trace;
  {
    const TrapEachInstruction traps(trace);
    body();
  }
  if (trace.steps <= 1) {
    throw Unavailable(
        "the processor does not trap after each instruction here. Run peakbench outside any "
        "debugger or emulator");
  }
  return trace;
}

}  // namespace peakbench::counters::x86
