#include "gpu/management.h"

#include <array>
#include <utility>

#include "core/errors.h"

namespace peakbench::gpu {

// A missing library, or a driver too old to have the function, answers like one that refuses.
template <class... Arguments>
nvml::Result Management::call(const char* function, Arguments... arguments) const {
  try {
    return library_ ? library_->function<nvml::Result(Arguments...)>(function)(arguments...) : -1;
  } catch (const Unavailable&) {
    return -1;
  }
}

template <class Value, class... Arguments>
std::optional<double> Management::number(const char* function, double scale,
                                         Arguments... arguments) const {
  Value value = 0;
  if (call(function, card_, arguments..., &value) != nvml::success) return std::nullopt;
  return scale * static_cast<double>(value);
}

Management::Management(const std::string& uuid, const std::string& library) {
  try {
    library_.emplace({library});
  } catch (const Unavailable&) {
    return;
  }
  const auto find = [&](std::string prefix, nvml::Handle* handle) {
    return call("nvmlDeviceGetHandleByUUID", prefix.append(uuid).c_str(), handle) == nvml::success;
  };
  const bool found = call("nvmlInit_v2") == nvml::success &&
                     (find("GPU-", &card_) ||
                      (find("MIG-", &slice_) && call("nvmlDeviceGetDeviceHandleFromMigDeviceHandle",
                                                     slice_, &card_) == nvml::success));
  if (!found) library_.reset();
}

void Management::describe(DeviceRecord& record) const {
  if (!library_) {
    record.notes.emplace_back(
        "NVML is not available, so power, temperature and limits are unknown.");
    return;
  }
  std::array<char, 96> text{};
  const auto size = static_cast<unsigned>(text.size());
  if (call("nvmlSystemGetDriverVersion", text.data(), size) == nvml::success)
    record.driver = text.data();
  if (call("nvmlDeviceGetVbiosVersion", card_, text.data(), size) == nvml::success)
    record.vbios = text.data();
  record.power_limit_w = number<unsigned>("nvmlDeviceGetEnforcedPowerLimit", 1e-3);
  record.default_power_limit_w = number<unsigned>("nvmlDeviceGetPowerManagementDefaultLimit", 1e-3);
  record.max_clock_hz = number<unsigned>("nvmlDeviceGetMaxClockInfo", 1e6, nvml::sm_clock);
  record.mig = slice_ != nullptr;
}

Telemetry Management::read_sensors() const {
  Telemetry sensors{.temperature_c =
                        number<unsigned>("nvmlDeviceGetTemperature", 1, nvml::gpu_temperature)};
  // The plain reading is an average over the last second, which is too slow for a short load.
  nvml::FieldValue power{.field = nvml::instant_power_field};
  if (call("nvmlDeviceGetFieldValues", card_, 1, &power) == nvml::success &&
      power.result == nvml::success) {
    sensors.power_w = 1e-3 * static_cast<std::uint32_t>(power.value);
  } else {
    sensors.power_w = number<unsigned>("nvmlDeviceGetPowerUsage", 1e-3);
  }
  unsigned long long reasons = 0;
  if (call("nvmlDeviceGetCurrentClocksEventReasons", card_, &reasons) != nvml::success) {
    call("nvmlDeviceGetCurrentClocksThrottleReasons", card_, &reasons);
  }
  for (const auto& [bits, word] : {std::pair{nvml::power_cap, "power_cap"},
                                   {nvml::thermal, "thermal"},
                                   {nvml::power_brake, "power_brake"},
                                   {nvml::hardware_slowdown, "hardware_slowdown"},
                                   {nvml::clock_setting, "clock_setting"},
                                   {nvml::sync_boost, "sync_boost"}}) {
    if ((reasons & bits) != 0) sensors.throttle.emplace_back(word);
  }
  return sensors;
}

int Management::processes() const {
  // Given no room for the list, NVML answers with its length.
  unsigned count = 0;
  const nvml::Result result =
      call("nvmlDeviceGetComputeRunningProcesses_v3", slice_ != nullptr ? slice_ : card_, &count,
           static_cast<void*>(nullptr));
  return result == nvml::insufficient_size ? static_cast<int>(count) : 0;
}

}  // namespace peakbench::gpu
