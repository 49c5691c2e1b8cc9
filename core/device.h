// Something to measure: the CPU, or one GPU.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/device_record.h"
#include "core/errors.h"
#include "core/kernel.h"

namespace peakbench {

// Where the rows of one scope run.
struct Placement {
  std::string scope;
  int cores = 0;
  int threads = 0;
  std::string cpus;    // such as "0-3,8"
  std::string design;  // of the cores, if it is known
};

namespace blas {
class Backend;
}

class Device {
 public:
  virtual ~Device() = default;

  // Its identity and state, with no rows.
  [[nodiscard]] virtual DeviceRecord describe() const = 0;

  // Every row of every suite, in the order to run them. They live no longer than the device.
  [[nodiscard]] virtual std::vector<Benchmark> benchmarks() = 0;

  // Empty for a device that always runs as a whole.
  [[nodiscard]] virtual std::vector<Placement> placements() const { return {}; }

  // Reads the sensors. It may be called from another thread while a kernel runs.
  [[nodiscard]] virtual Telemetry read_sensors() = 0;

  // How long the default run's closing measurement holds its load.
  [[nodiscard]] virtual double default_sustain_seconds() const = 0;

  // The other processes on the device now, in words, if it can tell of any.
  [[nodiscard]] virtual std::optional<std::string> neighbours() const { return std::nullopt; }

  // From now on, a thread that waits for the device lets other threads have its CPU.
  virtual void yield_while_waiting() {}

  // Its linear algebra library; on a CPU, the one at `path` if that is given. Throws Unavailable.
  [[nodiscard]] virtual std::shared_ptr<blas::Backend> open_blas(
      const std::optional<std::string>& /*path*/) {
    throw Unavailable("this device has no BLAS");
  }
};

}  // namespace peakbench
