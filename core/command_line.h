// A command's words as a shell reads them.
#pragma once

#include <string>
#include <vector>

namespace peakbench {

// Quoted, unless no shell would change it.
std::string shell_word(const std::string& word);

// Its words on one line, each quoted so.
std::string command_line(const std::vector<std::string>& words);

}  // namespace peakbench
