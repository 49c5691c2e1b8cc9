// What someone probably meant by a word that a command does not take.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace peakbench::cli {

// The options of each command, by its name. The command that measures has an empty name.
using Vocabulary = std::map<std::string, std::set<std::string>, std::less<>>;

// A sentence, or nothing if the word is no known slip.
std::string advice(const Vocabulary& commands, std::string_view command, const std::string& word);

}  // namespace peakbench::cli
