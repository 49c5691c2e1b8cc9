// Ranks that share a node take turns at its devices.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/device.h"
#include "core/os/file_lock.h"

namespace peakbench::suites {

struct Turns {
  std::filesystem::path folder;                   // on the node itself
  std::function<void(const std::string&)> waits;  // is told the id of a device that is in use
};

// A rank takes the CPU first and then its GPUs, and keeps all to its end, so that none can wait for
// another in a circle. Both throw as FileLock does.

// The CPU is one device whatever a rank's share of it, because all cores draw on the same caches,
// memory and power.
FileLock take_cpu(const Turns& turns);

// GPUs are known by UUID, since each rank may number them in its own way.
std::vector<FileLock> take_gpus(const Turns& turns, std::vector<DeviceRecord> gpus);

}  // namespace peakbench::suites
