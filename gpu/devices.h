// Finds the GPUs that this build can measure.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/device.h"

namespace peakbench::gpu {

struct Discovery {
  std::vector<std::unique_ptr<Device>> devices;
  std::string problem;            // if there are none: the cause, and the way out
  bool hardware_present = false;  // there are none, yet the machine shows an NVIDIA GPU
};

Discovery discover();

}  // namespace peakbench::gpu
