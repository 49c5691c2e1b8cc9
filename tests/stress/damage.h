// Seeded damage to a record and to text.
#pragma once

#include <random>
#include <string>

#include "core/record.h"

namespace peakbench::stress {

// Gives a few values, anywhere in the record, an extreme or ill-fitting one of the same type.
void damage(Run& run, std::mt19937& random);

// Cuts, repeats or replaces a few pieces.
void damage(std::string& text, std::mt19937& random);

}  // namespace peakbench::stress
