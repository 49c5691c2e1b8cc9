// Invented records, for tests of what is shown and concluded from a run.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/record.h"
#include "core/row_id.h"

namespace peakbench::invented {

// A row that runs at `limit` per unit per cycle.
inline Row row(const std::string& id, int units, double limit, double clock_hz,
               const std::string& scope = "all") {
  const bool integer = is_integer(RowId(id).type().value_or(Type::fp32));
  return {.id = id,
          .scope = scope,
          .units = units,
          .status = Status::ok,
          .rate = units * limit * clock_hz,
          .unit = integer ? "OP/s" : "FLOP/s",
          .per_cycle = limit,
          .limit_per_cycle = limit,
          .clock_hz = clock_hz};
}

inline Row memory_row(const std::string& id, int units, double rate) {
  return {.id = id, .units = units, .status = Status::ok, .rate = rate, .unit = "B/s"};
}

inline Row on_zeros(Row row) {
  row.operands = Operands::zero;
  return row;
}

inline Row sustained(Row row, double power_w, std::vector<std::string> throttle = {}) {
  row.regime = Regime::sustained;
  row.sustained = {.seconds = 2,
                   .sensors = {.power_w = power_w, .throttle = std::move(throttle)},
                   .rate_per_watt = *row.rate / power_w};
  return row;
}

inline Row with_status(Row row, Status status, const std::string& reason) {
  row.status = status;
  row.reason = reason;
  if (status != Status::disturbed) row.rate = row.per_cycle = row.clock_hz = std::nullopt;
  return row;
}

inline DeviceRecord cpu(std::vector<Row> rows) {
  return {.id = "cpu", .name = "Some CPU", .units = 2, .units_present = 2, .rows = std::move(rows)};
}

inline DeviceRecord h100(std::vector<Row> rows) {
  return {.id = "gpu0",
          .name = "NVIDIA H100 80GB HBM3",
          .units = 132,
          .architecture = "9.0",
          .pci_id = "10DE:2330",
          .power_limit_w = 700,
          .default_power_limit_w = 700,
          .max_clock_hz = 1.98e9,
          .rows = std::move(rows)};
}

inline Run run_of(std::vector<DeviceRecord> devices) {
  return {.build = {.version = "0.1.0"}, .host = {.name = "node1"}, .devices = std::move(devices)};
}

}  // namespace peakbench::invented
