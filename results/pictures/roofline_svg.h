// Rooflines as SVG.
#pragma once

#include <cstdint>
#include <string>

#include "core/record.h"

namespace peakbench::results {

// A narrow picture fits a phone, and leaves the roofs' figures to a table beside it.
enum class Width : std::uint8_t { wide, narrow };

// One <svg> element. The device's roofline must be complete.
std::string roofline_element(const DeviceRecord& device, Width width);

// Throws BadInput if no device has a roofline to draw.
void require_roofline(const Run& run);

// A file with each device's roofline, one below another. Throws as require_roofline does.
std::string to_svg(const Run& run);

}  // namespace peakbench::results
