// A file of calls: one to a line as on the command line, or a table with a `routine` column.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "specs/blas_counts.h"

namespace peakbench::specs {

inline constexpr std::size_t max_list_mib = 16;
inline constexpr std::size_t max_list_lines = 100'000;

struct CallList {
  std::vector<Call> calls;
  std::vector<std::string> notes;  // what was passed over
};

// Throws BadInput, with `file`, the line and the cause.
CallList parse_call_list(std::string_view text, const std::string& file);

}  // namespace peakbench::specs
