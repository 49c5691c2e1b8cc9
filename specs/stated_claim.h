// A claim in the user's own terms.
#pragma once

#include <optional>
#include <string>

#include "specs/claims_text.h"

namespace peakbench::specs {

// What the user said, before it is matched to a ceiling.
struct StatedClaim {
  std::string type;  // empty for memory
  Units units = Units::unsaid;
  Sparsity sparsity = Sparsity::unsaid;
  std::optional<std::string> accumulator;
  double rate = 0;
  std::string source;

  bool operator==(const StatedClaim&) const = default;
};

}  // namespace peakbench::specs
