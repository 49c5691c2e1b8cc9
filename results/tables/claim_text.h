// Claims in words, for the default table, the verdicts and `spec`.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

// "989.4 TFLOP/s", "32 per cycle", with " (d)" after a derived one.
std::string claim_words(const Claim& claim);

// The claim of the default table's line for a row: its figure in the row's unit, and the share
// reached. A lower bound gets no share.
std::vector<Text> claim_cells(const DeviceRecord& device, const Row& row, bool with_figure);

// Says what (d) means, if any of them is derived.
void explain_derived(Document& page, const std::vector<Claim>& claims);

// A sentence on each of the two largest gaps.
void explain_gaps(Document& page, const DeviceRecord& device);

// Each source once, with the labels that rest on it unless it is the first.
void add_sources(Document& page, const std::vector<Claim>& claims);

}  // namespace peakbench::results
