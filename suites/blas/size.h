// The shape that --size gives every row.
#pragma once

#include <cstdint>
#include <string_view>

namespace peakbench::blas {

struct Size {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
};

// M, MxN or MxNxK. A size that is left out repeats the one before it. Throws BadInput.
Size parse_size(std::string_view text);

}  // namespace peakbench::blas
