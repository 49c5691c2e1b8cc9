// A counted program's figures and names, in words that fit a table.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/program.h"

namespace peakbench::results {

// "2.147 GFLOP", "12 FLOP".
std::string amount_words(double operations, std::string_view unit = "FLOP");

// "0.512 s", "1.25 ms".
std::string time_words(double seconds);

// As format_share, but a program's share may be tiny: "0.31%", "<0.01%".
std::string share_words(double share);

// "FP64", "FP16 or BF16".
std::string type_words(const Tally& tally);

// "avx, 256-bit".
std::string path_words(const std::string& path);

// A C++ name loses, until it fits, its parameters, its namespaces, and then its end.
std::string brief_name(std::string_view name, std::size_t width);

}  // namespace peakbench::results
