// The CPU as a device.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/device.h"

namespace peakbench::cpu {

// `cpus` narrows the allowed CPUs, as in "0-3,8". Throws BadInput.
std::unique_ptr<Device> open_device(const std::optional<std::string>& cpus);

}  // namespace peakbench::cpu
