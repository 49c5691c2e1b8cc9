// Lines of a sheet that have no separator: a typed list, or text that was copied from a PDF.
#pragma once

#include <vector>

#include "specs/claims_cells.h"

namespace peakbench::specs {

// Parts a label from its figure at a colon, an equals sign or a space. Throws BadInput, with the
// line's number first, where a comma may be either a separator or the figure's own.
void split_prose(std::vector<SheetLine>& lines);

}  // namespace peakbench::specs
