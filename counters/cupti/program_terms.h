// The counters that add up to any program's FLOPs, and which of them a program needs read.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/program.h"

namespace peakbench::counters::cupti {

// Counters and their signs, whose sum is the number of instructions of one family.
using Witness = std::map<std::string, double>;

struct Term {
  std::string counter;
  std::optional<Tally> each;  // what one count adds; absent for a type that peakbench lacks
  // Reading every tensor counter takes up to eight runs. This one must be zero if a witness is.
  std::vector<Witness> witnesses;
};

inline constexpr const char* bytes_counter = "dram__bytes";

// Whether a counter works by patching the kernels' code.
bool patches_code(const std::string& counter);

// For a chip that has the `available` counters. Throws Unavailable.
std::vector<Term> program_terms(const std::set<std::string>& available, double fma_weight);

// For a program with kernels that cannot be patched, whose wgmma would pass for mma.sync.
std::vector<Term> with_unpatched_witnesses(std::vector<Term> terms);

// What is still to be read, given the totals so far. Empty when the count is complete.
std::vector<std::string> wanted_counters(const std::vector<Term>& terms,
                                         const std::map<std::string, double>& totals);

}  // namespace peakbench::counters::cupti
