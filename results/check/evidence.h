// The rows that bear on a claim.
#pragma once

#include <optional>

#include "core/record.h"

namespace peakbench::results {

// They all have the claim's label, so a dense row never meets a sparse claim. Each may be null.
struct Evidence {
  Evidence(const DeviceRecord& device, const Claim& claim);

  const Row* burst = nullptr;  // this and the next two are measured, by the fastest path
  const Row* zeros = nullptr;
  const Row* sustained = nullptr;
  const Row* failed = nullptr;
  const Row* skipped = nullptr;

  // What real work gets: the sustained row, or the burst in a run without one.
  [[nodiscard]] const Row* held() const { return sustained != nullptr ? sustained : burst; }
};

// The first claim on the ceiling that this row is a path to.
std::optional<Claim> claim_on_row(const DeviceRecord& device, const Row& row);

}  // namespace peakbench::results
