// A scope's threads, each running one streaming loop over its own memory.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cpu/machine.h"
#include "cpu/machine_code.h"
#include "cpu/memory/buffers.h"
#include "cpu/memory/stream_plan.h"
#include "cpu/timed_team.h"

namespace peakbench::cpu {

// The sample without its clock, for work that the cores' clock does not pace.
Sample judged_on_rate(Sample sample);

class StreamTeam {
 public:
  // `tolerated_sharing` is as for TimedTeam.
  StreamTeam(const Machine& machine, const Scope& scope, double tolerated_sharing, BufferPool& pool)
      : topology_(machine.topology),
        pool_(pool),
        team_(topology_, scope, machine.issue_width(scope.kind), tolerated_sharing) {}

  // Changes the loop. `code` is the plan's encoding. Throws Unavailable if memory is short.
  void load(const StreamPlan& plan, std::span<const std::uint8_t> code);
  [[nodiscard]] const StreamPlan& plan() const { return plan_; }

  // These four are as in Kernel. Each run goes on from where the last one stopped, so a short
  // sample of a large working set still meets lines that have long left the caches.
  void check();
  Sample time(std::uint64_t trips);
  void execute(std::uint64_t trips);
  void relocate();

 private:
  void lay_out(std::size_t first_trip);
  std::uint64_t run(StreamState& state, const std::atomic<std::uint64_t>& limit) const;
  void check_timed_run(std::size_t member) const;

  struct Member {
    StreamState state;
    std::size_t first_cursor = 0;  // of the latest timed run
    std::uint64_t trips = 0;
  };

  const Topology& topology_;
  BufferPool& pool_;
  StreamPlan plan_;
  double operations_per_trip_ = 0;
  std::optional<MachineCode> code_;
  std::vector<Member> members_;
  TimedTeam team_;
};

}  // namespace peakbench::cpu
