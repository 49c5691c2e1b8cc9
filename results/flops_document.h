// What `peakbench flops` shows and saves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/document.h"
#include "results/flops_verdict.h"
#include "specs/blas_list.h"

namespace peakbench::results {

struct FlopsReport {
  specs::CallList list;
  Totals totals;
  std::optional<double> seconds;
  std::vector<Judgement> judgements;

  [[nodiscard]] double rate() const { return static_cast<double>(totals.flops) / *seconds; }
};

Document describe(const FlopsReport& report);
std::string to_json(const FlopsReport& report);

}  // namespace peakbench::results
