// A row's figures and conditions in words, for every table that shows rows.
#pragma once

#include <optional>
#include <string>

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

// "SM" or "core".
std::string unit_noun(const DeviceRecord& device);

// "33.3 TFLOP/s", "at least 31.0 TFLOP/s", "failed" or "skipped".
Text rate_cell(const Row& row);

// "255.0 of 256", or the figure alone where the limit is unknown or not wanted.
Text per_cycle_cell(const Row& row, bool with_limit = true);

Text clock_cell(const Row& row);

// How the count differs from the declared operations: "exact", "+0.002%", "no" where none could be
// had, or nothing where none was asked for.
Text counted_cell(const Row& row);

// "after 2 s", "on zeros", both, or nothing for a burst on random operands.
std::string conditions_words(const Row& row);

// A throttle reason as the cause of a low clock: "the power limit", "thermal slowdown".
std::string throttle_words(const std::string& reason);

// Power, rate per watt, temperature, throttling and the slowest unit of a sustained row.
std::optional<Text> sustained_remark(const DeviceRecord& device, const Row& row);

}  // namespace peakbench::results
