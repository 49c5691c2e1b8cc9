// Processes, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace peakbench {

struct Process {
  pid_t id = 0;
  std::string name;
};

// Its children, their children, and so on.
std::vector<Process> descendants_of(pid_t ancestor);

// Our own.
std::vector<int> open_descriptors();

// Whether it has a library in memory whose file's name starts so.
bool has_loaded(pid_t process, std::string_view library);

}  // namespace peakbench
