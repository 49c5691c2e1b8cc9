// Opens each GPU by itself, so that one failure leaves the rest.
#include <fmt/format.h>

#include "gpu/devices.h"

namespace peakbench::gpu {

Discovery open_each(int count, const std::function<std::unique_ptr<Device>(int)>& open) {
  Discovery found;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      found.devices.push_back(open(ordinal));
    } catch (const std::runtime_error& error) {
      found.warnings.push_back(fmt::format("gpu{} was NOT measured: {}.", ordinal, error.what()));
      found.problem = fmt::format("{}. Check nvidia-smi", error.what());
    }
  }
  found.hardware_present = count > 0;
  return found;
}

}  // namespace peakbench::gpu
