// Which of a chip's counters count each kind of operation, and in what unit.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/operation.h"

namespace peakbench::counters::cupti {

enum class CountUnit : std::uint8_t {
  thread_instruction,  // an FMA's weight comes from calibration
  warp_instruction,
  operation,  // a multiply-add is already 2
};

struct Rule {
  std::vector<std::string> counters;  // to add up
  CountUnit unit = CountUnit::thread_instruction;
  int lanes = 1;             // the elements in one count
  int counts_each = 1;       // the counts that one element causes
  bool counts_loop = false;  // it also sees the integer add of each trip of a loop
  std::string note;          // what stands in for the operation, if anything does
};

// One for each thread's trip of a loop that has no other branch.
inline constexpr const char* branch_counter = "smsp__sass_thread_inst_executed_op_control_pred_on";

// The counter of a kind of instruction, such as ffma, for each thread that ran it.
std::string opcode_counter(std::string_view word);

// Chips name their totals differently, and a few give one counter to several types. Each has one
// of these forms for a type.
std::vector<std::string> tensor_counters(Type type);

// The rule for a chip that has the `available` counters. Throws Unavailable if none fits.
Rule rule_for(Op op, Type type, const std::set<std::string>& available);

}  // namespace peakbench::counters::cupti
