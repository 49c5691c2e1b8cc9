// A generated arithmetic loop, ready for the sampler.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/kernel.h"
#include "cpu/loop_plan.h"
#include "cpu/machine_code.h"
#include "cpu/processor.h"
#include "cpu/register_image.h"
#include "cpu/timed_team.h"

namespace peakbench::cpu {

// A loop's code and timed operands.
//
// The second operand of a pair undoes the first, up to rounding, and within a few trips rounding
// brings every accumulator to a value that a trip leaves unchanged. Timed runs start there, so
// their result is known, bit for bit, however many trips each thread does.
class SteadyLoop {
 public:
  SteadyLoop(LoopPlan plan, std::span<const std::uint8_t> code, Operands operands);

  [[nodiscard]] const LoopPlan& plan() const { return plan_; }
  void execute(const Image& in, Image& out, std::uint64_t trips) const;
  void execute(std::uint64_t trips);
  Sample time(TimedTeam& team, std::uint64_t trips);

 private:
  [[nodiscard]] Image settled(Operands operands) const;
  std::uint64_t run(std::size_t member, const std::atomic<std::uint64_t>& limit);

  // Pages of their own keep one core's stores, and its prefetches, away from another's lines.
  struct alignas(4096) Registers {
    std::array<std::byte, LoopPlan::max_image_bytes> steady{};
    std::array<std::byte, LoopPlan::max_image_bytes> result{};
  };

  LoopPlan plan_;
  double operations_per_trip_;
  MachineCode code_;
  std::vector<Registers> registers_;  // of each thread
};

class ArithmeticKernel : public Kernel {
 public:
  // Among a hundred cores some probe for a busy sibling always misfires. So few cores at half
  // speed cost a team 1% at the most.
  static constexpr double tolerated_sharing = 1.0 / 50;

  // `code` is the plan's encoding.
  ArithmeticKernel(const LoopPlan& plan, std::span<const std::uint8_t> code, Operands operands,
                   Processor processor, const Topology& topology, const Scope& scope,
                   int issue_width);

  void check() override;
  Sample run(std::uint64_t trips) override { return loop_.time(team_, trips); }
  void execute(std::uint64_t trips) override { loop_.execute(trips); }
  void relocate() override { team_.relocate(); }
  std::optional<double> latency_cycles() override;

 private:
  std::optional<double> chain_cycles(const Form& form);

  Processor processor_;
  bool one_core_;
  SteadyLoop loop_;
  TimedTeam team_;
};

}  // namespace peakbench::cpu
