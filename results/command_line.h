// A command's words as one line.
#pragma once

#include <string>
#include <vector>

namespace peakbench::results {

// Quoted so that a shell reads the same words from it.
std::string command_line(const std::vector<std::string>& words);

}  // namespace peakbench::results
