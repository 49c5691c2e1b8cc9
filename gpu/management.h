// A GPU's state and sensors, through NVML. What NVML does not tell stays absent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/device_record.h"
#include "core/os/library.h"
#include "gpu/nvml_api.h"

namespace peakbench::gpu {

class Management {
 public:
  // CUDA and NVML number devices differently, so they are matched by UUID, given with no prefix.
  explicit Management(const std::string& uuid, const std::string& library = "libnvidia-ml.so.1");

  // Adds the driver, VBIOS, power limits, top clock and MIG state.
  void describe(DeviceRecord& record) const;

  [[nodiscard]] Telemetry read_sensors() const;

  // The processes that have a CUDA context on the GPU, this one included once it has.
  [[nodiscard]] int processes() const { return static_cast<int>(process_ids().size()); }

  // The other ones in words, such as "process 4242 (python3)". Absent if there are none.
  [[nodiscard]] std::optional<std::string> neighbours(bool own_context) const;

 private:
  [[nodiscard]] std::vector<unsigned> process_ids() const;
  [[nodiscard]] std::string process_words(unsigned pid) const;

  template <class... Arguments>
  nvml::Result call(const char* function, Arguments... arguments) const;

  template <class Value, class... Arguments>
  std::optional<double> number(const char* function, double scale, Arguments... arguments) const;

  std::optional<Library> library_;
  nvml::Handle slice_ = nullptr;  // the MIG instance, if the device is one
  nvml::Handle card_ = nullptr;
  bool mig_ = false;
};

}  // namespace peakbench::gpu
