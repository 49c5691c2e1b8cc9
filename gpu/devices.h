// Finds the GPUs that this build can measure.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/device.h"

namespace peakbench::gpu {

struct Discovery {
  std::vector<std::unique_ptr<Device>> devices;
  std::string problem;                // if there are none: the cause, and the way out
  bool hardware_present = false;      // there are none, yet the machine shows an NVIDIA GPU
  std::vector<std::string> warnings;  // a sentence for each GPU that is left out
};

Discovery discover();

// Opens GPUs 0 to `count` - 1. One that fails becomes a warning, and the rest keep their numbers.
Discovery open_each(int count, const std::function<std::unique_ptr<Device>(int)>& open);

}  // namespace peakbench::gpu
