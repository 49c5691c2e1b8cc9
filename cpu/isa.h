// What an instruction set provides: its instructions, and their encoding. The rest is shared.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cpu/loop_plan.h"
#include "cpu/memory/stream_plan.h"
#include "cpu/processor.h"

namespace peakbench::cpu {

// Every instruction at every width, from narrow to wide, whether or not the processor has it.
std::vector<Form> instruction_forms(const Processor& processor);

// The form of an instruction that works on `used_bytes`, which must exist.
inline Form find_form(const Processor& processor, Instruction instruction, int used_bytes) {
  const std::vector<Form> forms = instruction_forms(processor);
  return *std::ranges::find_if(forms, [&](const Form& form) {
    return form.instruction == instruction && form.used_bytes == used_bytes;
  });
}

// Loads the registers from `in`, runs trips until it has done `*limit` (at least one), stores the
// registers to `out` and returns the trips done. The limit is read anew on every trip, so that one
// thread can stop the others.
using LoopFunction = std::uint64_t(const std::byte* in, std::byte* out,
                                   const std::atomic<std::uint64_t>* limit);
std::vector<std::uint8_t> encode_loop(const LoopPlan& plan, const Processor& processor);

StreamPath stream_path(const Processor& processor);

// Runs trips as a LoopFunction does, from the state's cursor, which returns to 0 after each pass.
using StreamFunction = std::uint64_t(StreamState* state, const std::atomic<std::uint64_t>* limit);
std::vector<std::uint8_t> encode_stream(const StreamPlan& plan, const Processor& processor);
std::vector<std::string> stream_mnemonics(const StreamPlan& plan, const Processor& processor);

enum class Probe : std::uint8_t {
  add_chain,       // dependent register-to-register adds, of one cycle each
  multiply_chain,  // dependent integer multiplies, of a whole number of cycles each
  no_ops,          // as fast as the core can issue
};
inline constexpr int probe_instructions_per_trip = 192;
using ProbeFunction = void(std::uint64_t trips);
std::vector<std::uint8_t> encode_probe(Probe probe);

// The coarsest step of the timer that the probes must allow for.
double timer_tick_seconds();

// Tells the core that the thread is spinning.
void relax();

// A thread must call this before it runs code that another thread has written.
void discard_fetched_code();

}  // namespace peakbench::cpu
