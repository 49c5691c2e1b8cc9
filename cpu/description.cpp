#include "cpu/description.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/add_once.h"

namespace peakbench::cpu {
namespace {

// Such as "Lion Cove + Skymont". Empty if any of the kinds is unknown.
std::string design_of(const Machine& machine, CoreKind kind) {
  std::vector<std::string_view> names;
  for (const CoreKind own : kind == CoreKind::mixed ? machine.kinds() : std::set{kind}) {
    const auto core = machine.microarchitecture(own);
    if (!core) return "";
    add_once(names, core->name);
  }
  return fmt::format("{}", fmt::join(names, " + "));
}

void add_unknown_cores(const Machine& machine, std::vector<std::string>& notes) {
  for (const CoreKind kind : machine.kinds()) {
    if (machine.microarchitecture(kind)) continue;
    const specs::CpuId id = machine.id(kind);
    const bool arm = id.vendor == specs::Vendor::arm;
    const std::string note =
        fmt::format("This CPU ({} {:#x}, {} {:#x}) is not in the table, so its rows have no limit.",
                    arm ? "implementer" : "family", id.family, arm ? "part" : "model", id.model);
    add_once(notes, note);
  }
}

std::string quota_note(double quota, int cores) {
  const std::string start = fmt::format("A quota allows {:g} CPUs' worth of time, so ", quota);
  if (quota < 1) {
    return start +
           fmt::format("one core is measured in bursts. A long job gets {:.3g}% of these rates.",
                       100 * quota);
  }
  return start + (cores == 1 ? "one core is" : fmt::format("{} cores are", cores)) + " measured.";
}

}  // namespace

DeviceRecord describe_machine(const Machine& machine) {
  const std::vector<Core> cores = machine.topology.cores();
  const Scope& all = machine.scopes.at(1);
  DeviceRecord record{.id = "cpu",
                      .name = machine.processor.name,
                      .units = all.cores,
                      .units_present = static_cast<int>(cores.size()),
                      .sockets = std::ranges::max(cores, {}, &Core::socket).socket + 1,
                      .virtualized = machine.processor.virtualized || machine.processor.emulated};
  if (const std::string design = design_of(machine, all.kind); !design.empty()) {
    record.architecture = design;
  }
  if (machine.processor.emulated) {
    record.notes.emplace_back(
        "This is an emulator. Results are checked, but no timing is held against a limit.");
  } else {
    add_unknown_cores(machine, record.notes);
  }
  if (machine.quota) record.notes.push_back(quota_note(*machine.quota, all.cores));
  if (machine.half_wide_pipes) {
    record.notes.emplace_back("Measured: this part does one 512-bit FMA per cycle, not two.");
  }
  return record;
}

std::vector<Placement> placements_of(const Machine& machine) {
  std::vector<Placement> placements;
  placements.reserve(machine.scopes.size());
  for (const Scope& scope : machine.scopes) {
    placements.push_back({scope.name, scope.cores, static_cast<int>(scope.cpus.size()),
                          format_cpu_list({scope.cpus.begin(), scope.cpus.end()}),
                          design_of(machine, scope.kind)});
  }
  return placements;
}

}  // namespace peakbench::cpu
