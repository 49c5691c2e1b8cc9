// Users' kernels as they type them after --point.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.h"

namespace peakbench::results {

inline constexpr std::size_t max_point_name = 80;  // characters

struct PointRequest {
  Point point;
  std::optional<std::string> device;  // an id or a UUID; it may be left out of a run of one device
};

// 16e9, 16G, 16GB or 16GiB. Throws BadInput.
double parse_bytes(std::string_view text);

// NAME,flops=N,bytes=N,seconds=T,type=TYPE[,device=ID][,roof=KIND][,level=LEVEL]. Throws BadInput.
PointRequest parse_point(std::string_view text);

// Gives each point to its device, in place of any that it has of the same name. Throws BadInput if
// the device is not in the run or lacks one of the point's roofs, or if a name is asked for twice.
void add_points(Run& run, const std::vector<PointRequest>& requests);

}  // namespace peakbench::results
