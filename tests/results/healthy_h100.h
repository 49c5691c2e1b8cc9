// An invented H100 that behaves as healthy ones do, and ways to damage it.
#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "results/check/check.h"
#include "tests/results/invented.h"

namespace peakbench::invented {

// FP32 holds its clock. Dense BF16 needs a burst, and sparse BF16 needs zeros too.
inline DeviceRecord healthy_h100() {
  const auto capped = [](const Row& burst) { return sustained(burst, 698, {"power_cap"}); };
  return h100({row("fma.fp32.cuda", 132, 256, 1.98e9), row("mma.bf16.sync", 132, 2727, 1.80e9),
               row("mma.bf16.wgmma", 132, 4096, 1.77e9), row("mma.fp16.wgmma", 132, 4096, 1.76e9),
               row("mma-sparse.bf16.wgmma", 132, 8192, 1.63e9),
               memory_row("read.dram", 132, 3.21e12),
               on_zeros(row("mma-sparse.bf16.wgmma", 132, 8192, 1.82e9)),
               sustained(row("fma.fp32.cuda", 132, 256, 1.98e9), 450),
               capped(row("mma.bf16.wgmma", 132, 4096, 1.47e9)),
               capped(row("mma-sparse.bf16.wgmma", 132, 8192, 1.47e9))});
}

inline DeviceRecord with_rows(DeviceRecord device, const std::function<void(Row&)>& change) {
  std::ranges::for_each(device.rows, change);
  return device;
}

inline void set_clock(Row& row, double clock_hz) {
  if (!row.clock_hz) return;
  *row.rate *= clock_hz / *row.clock_hz;
  row.clock_hz = clock_hz;
}

inline void slow_down(Row& row, double share) {
  *row.rate *= share;
  if (row.per_cycle) *row.per_cycle *= share;
}

inline DeviceRecord with_sms(DeviceRecord device, int sms) {
  device.units = sms;
  return with_rows(device, [sms](Row& row) {
    if (row.rate) *row.rate *= static_cast<double>(sms) / row.units;
    row.units = sms;
  });
}

inline Run checked(std::vector<DeviceRecord> devices, const results::CheckRequest& request = {}) {
  Run run = run_of(std::move(devices));
  results::check(run, request);
  return run;
}

inline Claim claim_in(const Run& run, const std::string& label, std::size_t device = 0) {
  for (const Claim& claim : run.devices.at(device).claims) {
    if (claim.label == label && claim.scope == "all") return claim;
  }
  throw std::out_of_range("no claim on " + label);
}

}  // namespace peakbench::invented
