#include "gpu/management.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "core/errors.h"
#include "core/text.h"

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
  const auto find = [&](std::string prefix) {
    return call("nvmlDeviceGetHandleByUUID", prefix.append(uuid).c_str(), &card_) == nvml::success;
  };
  if (call("nvmlInit_v2") != nvml::success || !(find("GPU-") || find("MIG-"))) {
    library_.reset();
    return;
  }
  // Sensors and limits belong to the whole card.
  nvml::Handle parent = nullptr;
  if (call("nvmlDeviceGetDeviceHandleFromMigDeviceHandle", card_, &parent) == nvml::success) {
    slice_ = std::exchange(card_, parent);
  }
  // CUDA may know a slice by its card's UUID, and on such a card there are only slices.
  unsigned mode = 0;
  unsigned pending_mode = 0;
  call("nvmlDeviceGetMigMode", card_, &mode, &pending_mode);
  mig_ = slice_ != nullptr || mode == nvml::mig_enabled;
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
  record.mig = mig_;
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

std::vector<unsigned> Management::process_ids() const {
  // The card's list holds the processes of other slices, which do no harm.
  if (mig_ && slice_ == nullptr) return {};
  // Room to spare, because some drivers of the 535 series write longer entries.
  unsigned count = 256;
  std::vector<nvml::Process> list(std::size_t{2} * count);
  if (call("nvmlDeviceGetComputeRunningProcesses_v3", mig_ ? slice_ : card_, &count, list.data()) !=
      nvml::success) {
    return {};
  }
  std::vector<unsigned> ids(count);
  for (unsigned i = 0; i < count; ++i) ids[i] = list[i].pid;
  return ids;
}

std::string Management::process_words(unsigned pid) const {
  std::array<char, 512> path{};
  call("nvmlSystemGetProcessName", pid, path.data(), static_cast<unsigned>(path.size() - 1));
  const std::string name = std::filesystem::path(path.data()).filename();
  return name.empty() ? std::to_string(pid) : fmt::format("{} ({})", pid, shortened(name));
}

std::optional<std::string> Management::neighbours(bool own_context) const {
  constexpr std::size_t most_named = 4;
  std::vector<unsigned> ids = process_ids();
  if (ids.size() <= (own_context ? 1 : 0)) return std::nullopt;
  // In a container NVML gives the host's PIDs, so this process cannot find its own.
  const auto own = std::ranges::find(ids, static_cast<unsigned>(getpid()));
  const bool hidden = own_context && own == ids.end();
  if (own_context && !hidden) ids.erase(own);

  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(ids.size(), most_named); ++i) {
    words.push_back(process_words(ids[i]));
  }
  if (ids.size() > most_named) words.push_back(fmt::format("{} more", ids.size() - most_named));
  return fmt::format("{} {}{}", ids.size() == 1 ? "process" : "processes", listed(words),
                     hidden ? ", one of which is this run" : "");
}

}  // namespace peakbench::gpu
