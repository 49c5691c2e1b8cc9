// The rows of the blas suite.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/device.h"
#include "suites/blas/size.h"

namespace peakbench::blas {

struct Request {
  std::optional<std::string> library;  // the CPU's
  std::optional<Size> size;
};

// Appends to `chosen` the device's library rows that are `wanted`, after the gemm rows and the
// ceilings among `own` that they are shown as shares of. Only then is the library opened.
// Throws BadInput for a library that was named and is none, and for a size that does not fit.
void add_rows(Device& device, const std::vector<Benchmark>& own, const Request& request,
              const std::function<bool(const Benchmark&)>& wanted, std::vector<Benchmark>& chosen);

}  // namespace peakbench::blas
