// Finds the devices that a command names.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/device.h"
#include "core/record.h"
#include "gpu/devices.h"
#include "suites/turns.h"

namespace peakbench::suites {

struct DeviceRequest {
  std::vector<std::string> names;   // cpu, gpu, gpuN or a GPU's UUID; none means every device
  std::optional<std::string> cpus;  // such as "0-3,8"
  std::optional<Turns> turns;       // set for a rank that will load the devices
};

struct Machine {
  std::vector<FileLock> locks;
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<std::string> warnings;  // about GPUs that are present and cannot be measured
};

// Throws BadInput for a name that is no device's, and Unavailable for a device that is absent.
// The GPU driver starts only if a GPU may be meant.
Machine open_devices(const DeviceRequest& request,
                     const std::function<gpu::Discovery()>& discover = gpu::discover);

// Drops the devices of a saved run that the request does not name. Throws as open_devices does.
void keep_devices(Run& run, const DeviceRequest& request);

}  // namespace peakbench::suites
