// Which of a device's rows stand for what it can do in a type.
#pragma once

#include "core/kernel.h"
#include "core/row_id.h"

namespace peakbench {

// A vector or matrix ceiling of the whole device, which can run here.
inline bool is_dense_ceiling(const Benchmark& benchmark) {
  const Role role = RowId(benchmark.row.id).role();
  return benchmark.ceiling && benchmark.runnable() && benchmark.row.scope == "all" &&
         (role == Role::vector || role == Role::matrix);
}

}  // namespace peakbench
