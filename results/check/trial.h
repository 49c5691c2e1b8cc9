// One claim before its verdict: what the rules for each kind of miss have in common.
#pragma once

#include <string>

#include "core/row_id.h"
#include "core/text.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/check/verdict.h"

namespace peakbench::results {

// At the power limit the clock dips by up to this share. A row's clock is a median and its rate a
// mean, so the dips show as idle time.
inline constexpr double power_limit_swing = 0.12;
// A burst is over before a power limit can take more than this off the clock.
inline constexpr double least_burst_share = 0.80;

struct Trial {
  const Run& run;
  const DeviceRecord& device;
  const Claim& claim;
  Evidence rows;
  double goal = 0;  // the share of the claim that meets it

  [[nodiscard]] double share(const Row& row) const { return share_of(claim, row).value_or(0); }
  [[nodiscard]] double share(const Row* row) const { return row != nullptr ? share(*row) : 0; }
};

inline Ruling conclude(Verdict verdict, const std::string& reason) {
  return {verdict, sentence(reason)};
}

inline Ruling doubt(const std::string& reason) {
  return {Verdict::inconclusive, sentence(reason), true};
}

inline bool on_tensor_cores(const Row& row) {
  const Role role = RowId(row.id).role();
  return role == Role::matrix || role == Role::sparse;
}

}  // namespace peakbench::results
