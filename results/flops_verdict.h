// The work of a list of calls, and whether a device can have done it in a given time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "results/outcome.h"
#include "specs/blas_counts.h"

namespace peakbench::results {

// Of all calls, with their repeats. A sum is absent if any call lacks its term.
struct Totals {
  std::optional<specs::Exact> multiplications = 0;
  std::optional<specs::Exact> additions = 0;
  specs::Exact flops = 0;
  specs::Exact scaling = 0;
  std::optional<specs::Exact> bytes = 0;
  std::map<Type, double> flops_by_type;
};

// Throws BadInput if a sum overflows.
Totals sum_calls(const std::vector<specs::Call>& calls);

// Whether a row is a dense ceiling that work of this type could run under: its own, TF32 for FP32,
// or that of a wider type, to which a library may convert.
bool can_bound(const std::string& row_id, Type type);

enum class Possible : std::uint8_t { yes, unknown, no };
constexpr auto names(Possible /*tag*/) { return std::array{"possible", "undecided", "impossible"}; }

struct Judgement {
  const DeviceRecord* device = nullptr;
  std::vector<const Row*> ceilings;  // the highest for each type; empty if a type has none
  double ceiling = 0;                // the rate with each type's work done at its ceiling
  Possible verdict = Possible::unknown;
  bool needs_tf32 = false;  // FP32 work that is possible only with its inputs rounded
};

Judgement judge_rate(const Totals& totals, double seconds, const DeviceRecord& device);

// A rate fails only if no device can have reached it.
ExitCode outcome(const std::vector<Judgement>& judgements);

}  // namespace peakbench::results
