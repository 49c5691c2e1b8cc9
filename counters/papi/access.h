// Whether the system lets this process use the CPU's counters, and if not, why.
#pragma once

#include <optional>
#include <string>

namespace peakbench::counters::papi {

struct Access {
  int error = 0;                // of perf_event_open, for the plainest hardware event
  std::optional<int> paranoid;  // kernel.perf_event_paranoid
};

// Asks the kernel itself: PAPI gives the same error for a missing event, PMU or permission.
Access probe_access();

// The cause and the way out, or none if the counters are open.
std::optional<std::string> refusal(const Access& access);

}  // namespace peakbench::counters::papi
