#include "results/compare/population.h"

namespace peakbench::results {
namespace {

void add_reading(Series& series, const Row& row, std::size_t member) {
  if (row.status == Status::failed) {
    series.failures.try_emplace(member, row.reason.value_or("no reason is recorded"));
  }
  // A row that a file repeats gets one vote.
  if (!series.readings.empty() && series.readings.back().member == member) return;
  // The cores' clock does not set the rate of DRAM or of the host link.
  const bool clocked = !row.id.ends_with(".dram") && !row.id.ends_with(".link");
  series.readings.push_back({.member = member,
                             .status = row.status,
                             .rate = row.rate.value_or(0),
                             .clock_hz = clocked ? row.clock_hz.value_or(0) : 0,
                             .per_cycle = clocked ? row.per_cycle.value_or(0) : 0,
                             .spread = row.spread.value_or(0)});
}

}  // namespace

void Population::add(const Run& run, const std::string& file) {
  ++runs_;
  for (const DeviceRecord& device : run.devices) {
    const Kind kind{.gpu = device.is_gpu(),
                    .name = device.name,
                    .architecture = device.architecture,
                    .pci_id = device.pci_id,
                    .mig = device.mig.value_or(false),
                    .sockets = device.sockets,
                    .units = device.units};
    Index& index = indexes_.try_emplace(kind, Index{groups_.size()}).first->second;
    if (index.group == groups_.size()) groups_.push_back({kind});
    Group& group = groups_[index.group];
    for (const Row& row : device.rows) {
      // A row that was only counted has no rate, like one that was skipped.
      if (!row.rate && row.status != Status::failed) continue;
      const RowKey key{row.id, row.scope, row.units, row.regime, row.operands, row.unit};
      const auto [place, first] = index.series.try_emplace(key, group.series.size());
      if (first) group.series.push_back({key});
      add_reading(group.series[place->second], row, group.members.size());
    }
    group.members.push_back({.file = file,
                             .host = run.host.name,
                             .device = device.id,
                             .uuid = device.uuid,
                             .time = run.time,
                             .power_limit_w = device.power_limit_w,
                             .default_power_limit_w = device.default_power_limit_w,
                             .partial = run.partial});
  }
}

}  // namespace peakbench::results
