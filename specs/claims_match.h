// Which part a device is, or a user means. A part of a name never matches: H20 is not H200.
#pragma once

#include <string_view>
#include <vector>

#include "core/device_record.h"
#include "specs/claims.h"

namespace peakbench::specs {

// By PCI id, or else by the whole name. Null for an unknown part.
const Product* identify(const DeviceRecord& device);

// By key, title, whole name or PCI id, in any case and spacing. Throws BadInput, with near misses.
const Product& product_named(std::string_view text);

// How many of `product` the device is: a MIG slice's share of the SMs, or a CPU's sockets. It is 0
// for a CPU of which only some cores could be used.
double multiple_of(const Product& product, const DeviceRecord& device);

// None for an unknown part or a partial CPU. A MIG slice gets its share of the arithmetic claims,
// and none on memory, whose share does not follow its SMs.
std::vector<Claim> claims_for(const DeviceRecord& device);

}  // namespace peakbench::specs
