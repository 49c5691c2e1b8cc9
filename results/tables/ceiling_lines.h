// Which ceilings the default table shows, and in what order.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"
#include "core/row_id.h"

namespace peakbench::results {

// One kind of work under one set of conditions. Either row may be null, but not both.
struct CeilingLine {
  std::string label;
  const Row* one = nullptr;   // on one core
  const Row* many = nullptr;  // on all units, or on the part of them that `scope` names
  std::string scope;          // empty for `core` and `all`

  [[nodiscard]] const Row& row() const { return many != nullptr ? *many : *one; }
  [[nodiscard]] Role role() const { return RowId(row().id).role(); }
};

// A label's lines are together: first the burst, then other conditions, then other scopes. A failed
// row stands in only where no path was measured. Of a type's dual-issue mixes only the best is
// here.
std::vector<CeilingLine> ceiling_lines(const DeviceRecord& device);

}  // namespace peakbench::results
