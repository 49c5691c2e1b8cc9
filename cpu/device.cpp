#include "cpu/device.h"

#include <algorithm>
#include <utility>

#include "core/errors.h"
#include "core/os/stopwatch.h"
#include "cpu/blas/backend.h"
#include "cpu/description.h"
#include "cpu/emulator.h"
#include "cpu/machine.h"
#include "cpu/memory/rows.h"
#include "cpu/peak_rows.h"
#include "cpu/rapl.h"

namespace peakbench::cpu {
namespace {

// hwloc would only pretend to bind the threads.
std::unique_ptr<Kernel> refuse_foreign_topology(Operands /*operands*/) {
  throw Unavailable(
      "hwloc describes another machine. Unset HWLOC_XMLFILE and HWLOC_SYNTHETIC, or set "
      "HWLOC_THISSYSTEM=1 if the description is of this one");
}

class CpuDevice : public Device {
 public:
  explicit CpuDevice(Machine machine) : machine_(std::move(machine)) {}

  [[nodiscard]] DeviceRecord describe() const override { return describe_machine(machine_); }

  [[nodiscard]] std::vector<Placement> placements() const override {
    return placements_of(machine_);
  }

  [[nodiscard]] std::vector<Benchmark> benchmarks() override {
    std::vector<Benchmark> all = peak_benchmarks(machine_);
    all.append_range(memory_benchmarks(machine_));
    for (Benchmark& benchmark : all) {
      if (machine_.processor.emulated) distrust_timings(benchmark);
      if (!machine_.topology.is_this_machine()) benchmark.make = refuse_foreign_topology;
      if (machine_.quota.value_or(1) < 1) {
        benchmark.bursts_only = "a quota below one CPU would stop a held load in turns";
      }
    }
    return all;
  }

  [[nodiscard]] Telemetry read_sensors() override {
    return {.power_w = rapl_.power_w(age_.seconds())};
  }

  // A CPU's clock reacts to the instruction mix within milliseconds. Its power limit acts over
  // tens of seconds, which takes --sustain.
  [[nodiscard]] double default_sustain_seconds() const override { return 0.5; }

  [[nodiscard]] std::shared_ptr<blas::Backend> open_blas(
      const std::optional<std::string>& path) override {
    if (!machine_.topology.is_this_machine()) refuse_foreign_topology({});
    if (machine_.processor.emulated) throw Unavailable("needs a real CPU, not an emulator");
    return cpu::open_blas(path, machine_.topology, machine_.scopes.at(1).cpus);
  }

 private:
  Machine machine_;
  Rapl rapl_{"/sys/class/powercap"};
  Stopwatch age_;
};

}  // namespace

std::unique_ptr<Device> open_device(const std::optional<std::string>& cpus) {
  const Topology topology = Topology::of_this_machine();
  std::set<int> allowed = topology.allowed_cpus();
  if (cpus) allowed = parse_cpu_list(*cpus, allowed);
  Machine machine = plan_machine(identify_processor(), topology, allowed, "/");
  probe_machine(machine);
  return std::make_unique<CpuDevice>(std::move(machine));
}

}  // namespace peakbench::cpu
