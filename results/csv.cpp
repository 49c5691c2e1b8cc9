#include "results/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "results/check/evidence.h"
#include "results/csv_line.h"
#include "results/program/document.h"
#include "results/program/rating.h"

namespace peakbench::results {
namespace {

CsvLine line_of(const Run& run, const DeviceRecord& device, const Row& row) {
  const Sustained load = row.sustained.value_or(Sustained{});
  CsvLine line;
  line.add("host", run.host.name);
  line.add("device", device.id);
  line.add("name", device.name);
  line.add("id", row.id);
  line.add("scope", row.scope);
  line.add("units", row.units);
  line.add("regime", row.regime);
  line.add("operands", row.operands);
  line.add("status", row.status);
  line.add("rate", row.rate);
  line.add("unit", row.unit);
  line.add("per_cycle", row.per_cycle);
  line.add("limit_per_cycle", row.limit_per_cycle);
  line.add("clock_hz", row.clock_hz);
  line.add("spread", row.spread);
  line.add("lower_bound", row.lower_bound);
  line.add("latency_cycles", row.latency_cycles);
  line.add("working_set_bytes", row.working_set_bytes);
  line.add("intensity", row.intensity);
  line.add("sustained_seconds", row.sustained ? std::optional(load.seconds) : std::nullopt);
  line.add("power_w", load.sensors.power_w);
  line.add("temperature_c", load.sensors.temperature_c);
  line.add("rate_per_watt", load.rate_per_watt);
  line.add("throttle", fmt::format("{}", fmt::join(load.sensors.throttle, " ")));
  line.add("slowest_rate", row.slowest ? std::optional(row.slowest->rate) : std::nullopt);
  const auto count = [&](auto field) {
    return row.counted ? std::optional((*row.counted).*field) : std::nullopt;
  };
  line.add("counted_source", count(&Counted::source));
  line.add("counted_declared", count(&Counted::declared));
  line.add("counted_raw", count(&Counted::raw));
  line.add("counted_corrected", count(&Counted::corrected));
  line.add("instructions", row.instructions);
  line.add("note", row.note);
  line.add("reason", row.reason);
  const Claim claim = claim_on_row(device, row).value_or(Claim{});
  line.add("claim", claim.rate);
  line.add("verdict", claim.verdict);
  line.add("uuid", device.uuid);
  line.add("time", run.time);
  line.add("partial", run.partial);
  return line;
}

}  // namespace

std::string to_csv(const Run& run) {
  for (const DeviceRecord& device : run.devices) {
    if (const ProgramCount* program = program_on(run, device)) return to_csv(run, *program, device);
  }
  std::string text = line_of(run, {}, {}).heading_text();
  for (const DeviceRecord& device : run.devices) {
    for (const Row& row : device.rows) {
      text += line_of(run, device, row).cell_text();
    }
  }
  return text;
}

}  // namespace peakbench::results
