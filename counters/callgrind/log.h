// Reads Valgrind's log of one process: the files that it loaded, and what stopped it.
#pragma once

#include <chrono>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <vector>

namespace peakbench::counters::callgrind {

using Time = std::chrono::system_clock::time_point;

struct Mapping {
  std::string file;
  std::uint64_t bias = 0;  // an address in memory, less the same one in the file
  Time loaded;
};

struct Log {
  std::vector<Mapping> mappings;                   // the program first, unless it was forked
  std::optional<std::string> unknown_instruction;  // its bytes, as "0x62 0xF1 …"
  bool died_of_sigill = false;
  std::optional<std::string> complaint;  // the first error of Valgrind's own
};

// `last_written` dates the lines, whose stamps count from the start of the process.
Log read_log(std::istream& text, Time last_written);

// Why Valgrind could not run the process, and the way out. None if it could.
std::optional<std::string> diagnosis(const Log& log);

}  // namespace peakbench::counters::callgrind
