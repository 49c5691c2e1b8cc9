// Reads a device's sensors in the background, so that a slow reading leaves no gap in the load.
#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <thread>

#include "core/device_record.h"

namespace peakbench {

class SensorLog {
 public:
  explicit SensorLog(std::function<Telemetry()> read);

  [[nodiscard]] Telemetry latest() const;

 private:
  mutable std::mutex mutex_;
  Telemetry latest_;
  std::jthread reader_;
};

// The median power and temperature of these points, and every throttle reason among them.
Telemetry summarize_sensors(std::span<const TracePoint> points);

}  // namespace peakbench
