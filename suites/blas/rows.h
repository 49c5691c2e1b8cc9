// The rows of the blas suite.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/device.h"

namespace peakbench::blas {

struct Size {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
};

// M, MxN or MxNxK. A size that is left out repeats the one before it. Throws BadInput.
Size parse_size(std::string_view text);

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
