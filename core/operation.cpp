#include "core/operation.h"

namespace peakbench {

std::string_view rate_unit(const std::vector<Work>& mix) {
  std::string_view unit;
  for (const Work& work : mix) {
    const std::string_view own = rate_unit(work.op, work.type);
    if (own == texel_unit) return own;
    unit = unit.empty() || unit == own ? own : op_unit;
  }
  return unit;
}

double rated_operations(const std::vector<Work>& mix) {
  const bool texels_only = rate_unit(mix) == texel_unit;
  double total = 0;
  for (const Work& work : mix) {
    if (!texels_only || work.op == Op::tex) total += work.operations;
  }
  return total;
}

}  // namespace peakbench
