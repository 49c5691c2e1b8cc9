// The parts of a comparison in words.
#pragma once

#include <optional>
#include <string>

#include "results/compare/comparison.h"

namespace peakbench::results {

// "NVIDIA H100 80GB HBM3, 132 SMs".
std::string kind_words(const Kind& kind);

// "node7 gpu3, GPU-8f6c..., in runs/node7.json".
std::string member_words(const Member& member);

// The row's name, followed by its conditions unless it is a burst on random operands on all units.
std::string row_words(std::string title, const RowKey& row);

// "+1.2%", or nothing.
std::string change_words(std::optional<double> share);

std::string finding_words(const Finding& finding);

// One sentence that says what the exit code means.
std::string conclusion_words(const Comparison& comparison);

}  // namespace peakbench::results
