// What a run prints. It is a pure function of the record.
#pragma once

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

Document describe(const Run& run);

// The same without the footer.
Document describe_findings(const Run& run);

// The version, host, time and duration, as a sentence.
std::string origin_words(const Run& run);

}  // namespace peakbench::results
