// The parts of a device's page. Each appends itself to a document.
#pragma once

#include <string>
#include <vector>

#include "core/record.h"
#include "results/document.h"

namespace peakbench::results {

void add_warnings(Document& page, const std::vector<std::string>& warnings);

// Its name, size and power limit, how much of it was allowed, and its notes.
void add_device_heading(Document& page, const DeviceRecord& device);

// Each ceiling by its fastest path, in plain words.
void add_ceilings(Document& page, const DeviceRecord& device);

// Every row by its id, a table for each scope.
void add_rows(Document& page, const DeviceRecord& device);

// Each claim, what was reached, and its verdict. The view of rows gives every reason in full.
void add_verdicts(Document& page, const DeviceRecord& device, View view);

// What the GPUs reached when loaded at once, and each one's part.
void add_totals(Document& page, const Run& run);

// The verdict on the whole run.
void add_conclusion(Document& page, const Check& check);

// Each kernel's declared and counted operations.
void add_counts(Document& page, const DeviceRecord& device);

// How many kernels agree with their counts, and why any measured ones have none.
void add_count_summary(Document& page, const DeviceRecord& device);

// Why rows failed, were disturbed or were skipped: once for each reason.
void add_row_troubles(Document& page, const DeviceRecord& device, View view);

}  // namespace peakbench::results
