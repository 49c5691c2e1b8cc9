#include "cpu/machine.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/statistics.h"
#include "cpu/arithmetic_kernel.h"
#include "cpu/arm_kinds.h"
#include "cpu/cgroup.h"
#include "cpu/clock_probe.h"
#include "cpu/emulator.h"
#include "cpu/isa.h"
#include "cpu/team.h"

namespace peakbench::cpu {
namespace {

// The ratio is 1 or 2, less any drop in the clock. A wrong "half" would fail every wide row, so it
// must be seen three times.
bool has_half_wide_pipes(const Machine& machine) {
  const auto core = machine.microarchitecture(machine.scopes.front().kind);
  if (!core || !core->wide_varies || !machine.processor.has("AVX512F")) return false;
  const auto rate_at = [&](int bytes) {
    return machine.quick_rate({{find_form(machine.processor, {Op::fma, Type::fp64}, bytes)}});
  };
  for (int trial = 0; trial < 3; ++trial) {
    if (rate_at(64) >= 1.2 * rate_at(32)) return false;
  }
  return true;
}

// The best of a few cores stands for one with no busy sibling.
int measure_issue_width(const Topology& topology, const Scope& one_core) {
  std::vector<int> cpus = one_core.spare_cpus;
  cpus.resize(std::min<std::size_t>(cpus.size(), 7));
  cpus.push_back(one_core.cpus.front());
  const ClockProbe probe;
  double width = 0;
  for (const int cpu : cpus) {
    const Team bound(topology, {cpu});
    std::vector<double> rates(9);
    std::ranges::generate(rates, [&] { return probe.read().issue_rate; });
    width = std::max(width, median(rates));
  }
  return static_cast<int>(std::lround(width));
}

}  // namespace

std::set<CoreKind> Machine::kinds() const {
  std::set<CoreKind> kinds;
  for (const Scope& scope : scopes) kinds.insert(scope.kind);
  kinds.erase(CoreKind::mixed);
  return kinds;
}

specs::CpuId Machine::id(CoreKind kind) const {
  if (arm_designs.contains(kind)) return arm_designs.at(kind);
  specs::CpuId own = processor.id;
  own.efficiency_core = kind != CoreKind::performance;
  own.low_power_core = kind == CoreKind::low_power;
  return own;
}

std::optional<specs::Microarchitecture> Machine::microarchitecture(CoreKind kind) const {
  if (kind == CoreKind::mixed || processor.emulated) return std::nullopt;
  std::optional<specs::Microarchitecture> core = specs::find_microarchitecture(id(kind));
  if (core && half_wide_pipes) core->wide = {};
  return core;
}

int Machine::issue_width(CoreKind kind) const {
  if (kind == CoreKind::mixed) {
    // A mixed team is held to the narrowest of its cores.
    int least = std::numeric_limits<int>::max();
    for (const CoreKind own : kinds()) least = std::min(least, issue_width(own));
    return least;
  }
  if (const auto core = microarchitecture(kind)) return core->issue_width;
  return measured_issue_widths.contains(kind) ? measured_issue_widths.at(kind) : 0;
}

std::unique_ptr<Kernel> Machine::make_kernel(const LoopPlan& plan, const Scope& scope,
                                             Operands operands) const {
  return std::make_unique<ArithmeticKernel>(plan, encode_loop(plan, processor), operands, processor,
                                            topology, scope, issue_width(scope.kind));
}

double Machine::quick_rate(const std::vector<Share>& mix) const {
  const auto kernel = make_kernel(plan_throughput(mix), scopes.front(), Operands::random);
  double best = 0;
  for (int run = 0; run < 12; ++run) best = std::max(best, kernel->run(500).rate());
  return best;
}

Machine plan_machine(Processor processor, const Topology& topology, const std::set<int>& allowed,
                     const std::filesystem::path& root) {
  Machine machine{
      .processor = std::move(processor), .topology = topology, .quota = cpu_quota(root)};
  if (machine.quota >= static_cast<double>(allowed.size())) machine.quota.reset();
  std::vector<Core> cores = topology.cores();
  machine.arm_designs = sort_into_kinds(cores, root);
  machine.scopes = plan_threads(cores, allowed, machine.quota);
  return machine;
}

void probe_machine(Machine& machine) {
  Processor& processor = machine.processor;
  processor.emulated = processor.emulated || computes_in_software(processor);
  if (processor.emulated) return;
  machine.half_wide_pipes = has_half_wide_pipes(machine);
  // Few Arm cores have a sibling, and many drop no-ops before they issue.
  if (processor.id.vendor == specs::Vendor::arm) return;
  for (const Scope& scope : machine.scopes) {
    if (!scope.is_one_core() || machine.microarchitecture(scope.kind)) continue;
    machine.measured_issue_widths[scope.kind] = measure_issue_width(machine.topology, scope);
  }
}

}  // namespace peakbench::cpu
