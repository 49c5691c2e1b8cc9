#include "results/check/evidence.h"

#include "core/row_id.h"
#include "results/ceilings.h"

namespace peakbench::results {

Evidence::Evidence(const DeviceRecord& device, const Claim& claim)
    : burst(find_ceiling(device, claim.label, Regime::burst, Operands::random, claim.scope)),
      zeros(find_ceiling(device, claim.label, Regime::burst, Operands::zero, claim.scope)),
      sustained(
          find_ceiling(device, claim.label, Regime::sustained, Operands::random, claim.scope)) {
  for (const Row& row : device.rows) {
    if (measured(row) || row.scope != claim.scope || RowId(row.id).label() != claim.label) continue;
    (row.status == Status::failed ? failed : skipped) = &row;
  }
}

std::optional<Claim> claim_on_row(const DeviceRecord& device, const Row& row) {
  const std::string label = RowId(row.id).label();
  for (const Claim& claim : device.claims) {
    if (claim.scope == row.scope && claim.label == label) return claim;
  }
  return std::nullopt;
}

}  // namespace peakbench::results
