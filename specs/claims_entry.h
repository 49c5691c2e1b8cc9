// The figures of one line of a sheet, as rates.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "specs/claims_cells.h"
#include "specs/claims_text.h"
#include "specs/stated_claim.h"

namespace peakbench::specs {

// What one line of a sheet says about the others.
struct Context {
  std::optional<RateUnit> heading_unit;
  std::set<char> decimal_marks;
  bool footnote_is_sparse = false;
};

// A line's words, and the cells that start with a number.
struct Entry {
  std::string words;
  std::vector<std::vector<TypedFigure>> figures;
};

Entry entry_of(const SheetLine& line);

// A claim for each of the subject's types, and two for a dense figure with its sparse double. The
// entry must have a figure. Throws BadInput.
std::vector<StatedClaim> claims_of(const Subject& subject, Entry& entry, const SheetLine& line,
                                   const Context& context);

}  // namespace peakbench::specs
