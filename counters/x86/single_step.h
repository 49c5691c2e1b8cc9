// Counts the arithmetic that a function executes, one instruction at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "core/operation.h"

namespace peakbench::counters::x86 {

struct Executed {
  std::uint64_t instructions = 0;
  std::uint64_t elements = 0;
};

struct Trace {
  std::uint64_t steps = 0;
  std::uint64_t undecoded = 0;
  std::array<std::array<Executed, names(Type{}).size()>, names(Op{}).size()> arithmetic{};

  Executed& of(Op op, Type type) {
    return arithmetic[static_cast<std::size_t>(op)][static_cast<std::size_t>(type)];
  }
};

// Runs `body` on this thread with the processor's trap flag set, which needs no privilege and no
// ptrace. An instruction takes microseconds, and `body` must start no thread. Throws Unavailable
// where the flag has no effect, as under Valgrind.
Trace single_step(const std::function<void()>& body);

}  // namespace peakbench::counters::x86
