// Two devices side by side.
#pragma once

#include "results/compare/comparison.h"
#include "results/document.h"

namespace peakbench::results {

// Each row's change from the group's first device to its second.
void add_changes(Document& page, const GroupResult& group);

// The ceilings of two unlike devices, each alone in its group, with no verdict.
void add_unlike_pair(Document& page, const GroupResult& first, const GroupResult& second);

}  // namespace peakbench::results
