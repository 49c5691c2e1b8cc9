// A run as a JSON file. docs/run.schema.json describes the same format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/record.h"

namespace peakbench {

// It changes only when a key changes its meaning or goes away. Adding a key does not change it.
inline constexpr int run_format = 1;

inline constexpr std::size_t max_run_mib = 64;

std::string to_json(const Run& run);

// Throws BadInput, naming the key at fault. A row that is ok or disturbed has a rate above zero,
// and no other row has one. core/record_limits.h has the other rules.
Run run_from_json(std::string_view text);

// Reads a file, or standard input for "-". Throws BadInput, naming the file.
Run read_run(const std::string& path);

}  // namespace peakbench
