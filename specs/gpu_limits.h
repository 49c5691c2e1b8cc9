// What one SM of each NVIDIA architecture can do in a cycle.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/operation.h"

namespace peakbench::specs {

// The most of a mix that an SM can do per cycle. `capability` is 90 for 9.0. The name matters
// because products of one chip differ. Nothing where a rate is not known.
std::optional<double> gpu_limit(int capability, std::string_view name,
                                const std::vector<Work>& mix);

}  // namespace peakbench::specs
