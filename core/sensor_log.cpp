#include "core/sensor_log.h"

#include <chrono>
#include <condition_variable>
#include <utility>
#include <vector>

#include "core/add_once.h"
#include "core/statistics.h"

namespace peakbench {

SensorLog::SensorLog(std::function<Telemetry()> read)
    : reader_([this, read = std::move(read)](const std::stop_token& stop) {
        // Energy counters give power only from their second reading on.
        read();
        std::condition_variable_any never;
        std::unique_lock lock(mutex_);
        while (!never.wait_for(lock, stop, std::chrono::milliseconds(50),
                               [&] { return stop.stop_requested(); })) {
          lock.unlock();
          Telemetry reading = read();
          lock.lock();
          latest_ = std::move(reading);
        }
      }) {}

Telemetry SensorLog::latest() const {
  const std::scoped_lock lock(mutex_);
  return latest_;
}

Telemetry summarize_sensors(std::span<const TracePoint> points) {
  std::vector<double> powers;
  std::vector<double> temperatures;
  Telemetry summary;
  for (const TracePoint& point : points) {
    if (point.sensors.power_w) powers.push_back(*point.sensors.power_w);
    if (point.sensors.temperature_c) temperatures.push_back(*point.sensors.temperature_c);
    for (const std::string& reason : point.sensors.throttle) {
      add_once(summary.throttle, reason);
    }
  }
  if (!powers.empty()) summary.power_w = median(powers);
  if (!temperatures.empty()) summary.temperature_c = median(temperatures);
  return summary;
}

}  // namespace peakbench
