// What a device's passed claims have in common, said once below its verdicts.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

struct SharedReasons {
  std::vector<std::string> sentences;
  std::set<Verdict> verdicts;  // of the claims whose own reasons the sentences stand for
};

// A sentence on the conditional claims, and one on those that were not held under load.
SharedReasons shared_reasons(const DeviceRecord& device);

}  // namespace peakbench::results
