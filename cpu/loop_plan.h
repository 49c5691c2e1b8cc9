// A kernel's loop as a list of steps on numbered registers, before any encoding.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/operation.h"
#include "core/recurrence.h"

namespace peakbench::cpu {

// The loop in which a core runs an instruction best.
struct Layout {
  int latency = 4;       // the cycles that its chains must cover in a mix
  int in_a_row = 1;      // times its share, before the mix's other instruction
  int slow_chains = 13;  // which leaves a spare register to the two-operand divide
};

// One instruction at one register width.
struct Form {
  Instruction instruction;
  std::string path;  // scalar, sse, avx, avx512, amx or neon
  std::string variant;
  std::string mnemonic;
  int register_bytes = 0;
  int used_bytes = 0;  // fewer for a scalar
  int registers = 0;   // that the loop may use
  std::optional<std::string> missing_feature;
  Layout layout;

  [[nodiscard]] double operations() const;

  // A matrix form has a register of 16 by 16 words, or on Arm one of 2 by 2. Others have 1.
  [[nodiscard]] int matrix_side() const;
  [[nodiscard]] bool on_tiles() const;

  // Whether it holds its unit for several cycles.
  [[nodiscard]] bool is_slow() const;
};

// A tile is 16 rows of 16 words.
inline constexpr int tile_side = 16;

struct Share {
  Form form;
  int count = 1;  // of each group of the mix
};

struct Step {
  int form = 0;  // indexes LoopPlan::forms
  int acc = 0;
  int a = 0;
  int b = 0;
};

// Registers are loaded from one image before the loop and stored to another after it.
struct Register {
  int form = 0;
  enum class Use : std::uint8_t { accumulator, left_operand, first_operand, second_operand } use{};
};

struct LoopPlan {
  static constexpr std::size_t max_image_bytes = 8192;  // eight tiles

  std::vector<Form> forms;  // of one path
  std::vector<Register> registers;
  std::vector<Step> steps;  // of one trip

  [[nodiscard]] std::size_t image_bytes() const {
    return registers.size() * static_cast<std::size_t>(forms.front().register_bytes);
  }

  // Summed from the steps, so the count has the same source as the code.
  [[nodiscard]] std::vector<Work> work() const;
};

// As many independent chains as the registers hold, for one form or two.
LoopPlan plan_throughput(std::vector<Share> mix);

// One chain, in which each step waits for the last.
LoopPlan plan_latency(const Form& form);

}  // namespace peakbench::cpu
