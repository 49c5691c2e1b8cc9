// From the paths that a user names to a population.
#pragma once

#include <string>
#include <vector>

#include "results/compare/population.h"

namespace peakbench::results {

struct RunFiles {
  std::vector<std::string> paths;
  std::vector<std::string> problems;  // folders that are unreadable or hold no runs
};

// A folder stands for the visible .json files in and below it, by name, less those already found.
RunFiles find_runs(const std::vector<std::string>& files_and_folders);

// A file that cannot be used is listed as damaged, and the rest are still read.
Population load_population(const RunFiles& files);

}  // namespace peakbench::results
