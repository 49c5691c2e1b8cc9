// One claim's verdict: a pure function of the record.
#pragma once

#include <string>

#include "core/record.h"

namespace peakbench::results {

// Refresh and bank conflicts keep any memory from its pins' rate.
inline constexpr double memory_goal = 0.85;

struct Ruling {
  Verdict verdict = Verdict::inconclusive;
  std::string reason;
  bool doubtful = false;  // inconclusive in a way that could hide a fault, as when disturbed
};

// The share of the claim that meets it.
double goal_of(const Claim& claim, double tolerance);

// The run's other devices serve as like cards. The verdicts already in it play no part.
Ruling judge(const Run& run, const DeviceRecord& device, const Claim& claim, double tolerance);

}  // namespace peakbench::results
