// Loads every GPU at once, for the node's total under its shared power and cooling.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"
#include "suites/measure.h"

namespace peakbench::suites {

// One kind of work, as a sustained job on each GPU that can do it.
struct SharedLoad {
  struct Member {
    Device* device = nullptr;
    Job job;
  };
  std::string name;
  std::vector<Member> members;
};

// Moves the GPUs' sustained jobs out of `work` and into shared loads. With no duration among the
// conditions, they keep their default load, and each shared one lasts as long as that does.
// Unlike cards share a load by its label, each on its own fastest path. Throws Unavailable if there
// is no load.
std::vector<SharedLoad> share_loads(const std::vector<DevicePlan>& plans,
                                    const Selection& selection, const Conditions& conditions,
                                    std::vector<DeviceJobs>& work);

// Adds each GPU's row to its device, which must be in `run`, and each load's total. The rows' scope
// is togetherN, so that none passes for a row measured alone. After Ctrl-C it keeps the finished
// loads, marks the run as partial and returns.
void measure_together(const std::vector<SharedLoad>& loads, const Progress& progress, Run& run);

}  // namespace peakbench::suites
