// A user's own claims: --claim LABEL=FIGURE, and a sheet of labels and figures.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "specs/stated_claim.h"

namespace peakbench::specs {

inline constexpr std::size_t max_sheet_mib = 1;

// Every line that is not blank gives a claim, a note or an error.
struct Sheet {
  std::vector<StatedClaim> claims;
  std::vector<std::string> notes;  // each line that states no rate, as in "line 2 (TDP,700W)"
};

// Throws BadInput, with `name`, the line and the cause.
Sheet parse_sheet(std::string_view text, const std::string& name);

// Such as fp64=2.3T or "bf16 tensor sparse=1979 TFLOPS". Throws BadInput.
std::vector<StatedClaim> parse_claim(const std::string& text);

}  // namespace peakbench::specs
