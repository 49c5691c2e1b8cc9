#include "cpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/os/stopwatch.h"
#include "cpu/cgroup.h"
#include "cpu/machine.h"
#include "cpu/memory/rows.h"
#include "cpu/peak_rows.h"
#include "cpu/rapl.h"

namespace peakbench::cpu {
namespace {

class CpuDevice : public Device {
 public:
  explicit CpuDevice(const std::optional<std::string>& cpus)
      : machine_{identify_processor(), Topology::of_this_machine()}, quota_(cpu_quota("/")) {
    std::set<int> allowed = machine_.topology.allowed_cpus();
    if (cpus) allowed = parse_cpu_list(*cpus, allowed);
    if (quota_ && *quota_ >= static_cast<double>(allowed.size())) quota_.reset();
    machine_.scopes = plan_threads(machine_.topology.cores(), allowed, quota_);
    machine_.half_wide_pipes = measure_half_wide_pipes(machine_);
  }

  [[nodiscard]] DeviceRecord describe() const override {
    const std::vector<Core> cores = machine_.topology.cores();
    const Scope& all = machine_.scopes.at(1);
    DeviceRecord record{.id = "cpu",
                        .name = machine_.processor.name,
                        .units = all.cores,
                        .units_present = static_cast<int>(cores.size()),
                        .sockets = std::ranges::max(cores, {}, &Core::socket).socket + 1,
                        .virtualized = machine_.processor.virtualized};
    if (const auto core = machine_.microarchitecture(machine_.scopes.front().kind)) {
      record.architecture = core->name;
      if (all.kind == CoreKind::mixed) {
        *record.architecture +=
            fmt::format(" + {}", machine_.microarchitecture(CoreKind::efficiency)->name);
      }
    } else {
      record.notes.push_back(fmt::format(
          "This CPU (family {:#x}, model {:#x}) is not in the table, so its rows have no limit.",
          machine_.processor.id.family, machine_.processor.id.model));
    }
    if (quota_) {
      record.notes.push_back(
          fmt::format("A quota allows {:g} CPUs' worth of time, so {} measured.", *quota_,
                      all.cores == 1 ? "one core is" : fmt::format("{} cores are", all.cores)));
    }
    if (machine_.half_wide_pipes) {
      record.notes.emplace_back("Measured: this part does one 512-bit FMA per cycle, not two.");
    }
    return record;
  }

  [[nodiscard]] std::vector<Benchmark> benchmarks() override {
    std::vector<Benchmark> all = peak_benchmarks(machine_);
    std::ranges::move(memory_benchmarks(machine_), std::back_inserter(all));
    return all;
  }

  [[nodiscard]] Telemetry read_sensors() override {
    return {.power_w = rapl_.power_w(age_.seconds())};
  }

  // A CPU's clock reacts to the instruction mix within milliseconds. Its power limit acts over
  // tens of seconds, which takes --sustain.
  [[nodiscard]] double default_sustain_seconds() const override { return 0.5; }

 private:
  Machine machine_;
  std::optional<double> quota_;
  Rapl rapl_{"/sys/class/powercap"};
  Stopwatch age_;
};

}  // namespace

std::unique_ptr<Device> open_device(const std::optional<std::string>& cpus) {
  return std::make_unique<CpuDevice>(cpus);
}

}  // namespace peakbench::cpu
