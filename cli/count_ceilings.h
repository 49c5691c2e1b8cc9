// The ceilings that `peakbench count` holds a program against, measured or saved.
#pragma once

#include <string>

#include "cli/recording.h"

namespace peakbench::cli {

// The device of a saved run that is most like the live one. It may be another model, or smaller,
// only if the time is given, and so may be from there. Throws BadInput.
DeviceRecord saved_ceilings(const std::string& path, const DeviceRecord& live, bool time_given);

// Gives the counted program's device only the ceilings that it needs: those of the saved rows that
// it has, or else newly measured ones. A `picture` needs the memory's even if no bytes are known.
void add_ceilings(Recording& recording, bool picture);

}  // namespace peakbench::cli
