// Expectations about the verdict on one claim.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "results/outcome.h"
#include "tests/results/healthy_h100.h"

namespace peakbench::results {

inline void expect_verdict(const Run& run, const std::string& label, Verdict verdict,
                           const std::string& cause, std::size_t device = 0) {
  const Claim claim = invented::claim_in(run, label, device);
  EXPECT_EQ(name(*claim.verdict), name(verdict)) << label << ": " << claim.reason.value_or("");
  EXPECT_THAT(claim.reason.value_or(""), testing::HasSubstr(cause)) << label;
}

inline void expect_short(const DeviceRecord& device, const std::string& label,
                         const std::string& cause) {
  const Run run = invented::checked({device});
  expect_verdict(run, label, Verdict::falls_short, cause);
  EXPECT_EQ(outcome(run), ExitCode::failed);
}

}  // namespace peakbench::results
