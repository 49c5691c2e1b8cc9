// What a run comes to, as the program's exit code.
#pragma once

#include <cstdint>

#include "core/record.h"

namespace peakbench {

enum class ExitCode : std::uint8_t {
  done = 0,
  failed = 1,  // a wrong or impossible result, or a verdict against the machine
  bad_input = 2,
  could_not_tell = 3,
  interrupted = 130,
};

namespace results {

ExitCode outcome(const Run& run);

}  // namespace results
}  // namespace peakbench
