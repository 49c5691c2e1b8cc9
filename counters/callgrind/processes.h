// The processes of a run under Callgrind, from the files that they left.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "counters/callgrind/log.h"

namespace peakbench::counters::callgrind {

// One process, from its fork or exec to its next exec or its end.
struct CountedProcess {
  Log log;  // with the mappings that it inherited after its own
  std::string program;
  bool forked = false;
  bool has_successor = false;                // Valgrind started the program that it went on to exec
  std::vector<std::filesystem::path> dumps;  // in the order written
};

// `folder` is the one that a Launcher was given.
std::vector<CountedProcess> find_processes(const std::filesystem::path& folder);

}  // namespace peakbench::counters::callgrind
