#include "suites/devices.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "cpu/device.h"

namespace peakbench::suites {
namespace {

std::string device_name(const std::string& given) {
  std::string name = lower_case(given);
  const auto spelled = [&](std::string_view start, std::string_view letters) {
    return name.starts_with(start) &&
           name.find_first_not_of(letters, start.size()) == std::string::npos;
  };
  constexpr std::string_view hex = "-0123456789abcdef";
  const bool uuid = name.size() > 4 && (spelled("gpu-", hex) || spelled("mig-", hex));
  if (name.size() <= 64 && (name == "cpu" || spelled("gpu", "0123456789") || uuid)) return name;
  throw BadInput(fmt::format("unknown device '{}'. Use cpu, gpu, gpu0, gpu1, ... or a GPU's UUID.",
                             shortened(given)));
}

bool names_gpu(const std::string& name, const DeviceRecord& gpu) {
  if (name == "gpu" || name == gpu.id) return true;
  const std::string uuid = lower_case(gpu.uuid.value_or(""));
  return name.contains('-') && uuid.starts_with(name);
}

std::string list_of(const std::vector<DeviceRecord>& gpus) {
  std::string text = "cpu";
  for (const DeviceRecord& gpu : gpus) text += fmt::format(", {} ({})", gpu.id, gpu.name);
  return text;
}

void add_named_gpus(const std::vector<std::string>& names, gpu::Discovery found, Machine& machine) {
  if (found.devices.empty()) {
    throw Unavailable(
        fmt::format("{}: {}, or measure the CPU with --device cpu.", names.front(), found.problem));
  }
  std::vector<DeviceRecord> records;
  records.reserve(found.devices.size());
  for (const auto& device : found.devices) records.push_back(device->describe());
  for (const std::string& name : names) {
    const auto matches = std::ranges::count_if(
        records, [&](const DeviceRecord& gpu) { return names_gpu(name, gpu); });
    if (matches == 0) {
      std::string message =
          fmt::format("{}: no such GPU. The devices here are {}.", name, list_of(records));
      for (const std::string& warning : found.warnings) message += " " + warning;
      throw Unavailable(message);
    }
    if (matches > 1 && name != "gpu") {
      throw BadInput(fmt::format("{} is the start of several UUIDs. Give more of it.", name));
    }
  }
  if (std::ranges::contains(names, "gpu")) machine.warnings = found.warnings;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (std::ranges::any_of(names, [&](const auto& name) { return names_gpu(name, records[i]); })) {
      machine.devices.push_back(std::move(found.devices[i]));
    }
  }
}

void add_every_gpu(gpu::Discovery found, Machine& machine) {
  machine.warnings = found.warnings;
  if (found.devices.empty() && found.warnings.empty() && found.hardware_present) {
    machine.warnings.push_back(
        fmt::format("This machine has an NVIDIA GPU that was NOT measured: {}.", found.problem));
  }
  std::ranges::move(found.devices, std::back_inserter(machine.devices));
}

void wait_for_gpus(const Turns& turns, Machine& machine) {
  std::vector<DeviceRecord> gpus;
  for (const auto& device : machine.devices) {
    if (DeviceRecord record = device->describe(); record.is_gpu())
      gpus.push_back(std::move(record));
  }
  std::ranges::move(take_gpus(turns, gpus), std::back_inserter(machine.locks));
}

}  // namespace

Machine open_devices(const DeviceRequest& request,
                     const std::function<gpu::Discovery()>& discover) {
  bool cpu = request.names.empty();
  std::vector<std::string> gpus;
  for (const std::string& given : request.names) {
    const std::string name = device_name(given);
    if (name == "cpu") {
      cpu = true;
    } else {
      gpus.push_back(name);
    }
  }
  if (request.cpus && !cpu) throw BadInput("--cpus needs the CPU among the devices of --device.");

  Machine machine;
  // Opening the CPU already measures it.
  if (cpu && request.turns) machine.locks.push_back(take_cpu(*request.turns));
  if (cpu) machine.devices.push_back(cpu::open_device(request.cpus));
  if (request.names.empty()) add_every_gpu(discover(), machine);
  if (!gpus.empty()) add_named_gpus(gpus, discover(), machine);
  if (request.turns) wait_for_gpus(*request.turns, machine);
  return machine;
}

void keep_devices(Run& run, const DeviceRequest& request) {
  if (request.cpus) throw BadInput("--cpus cannot change a saved run. Leave it out.");
  if (request.names.empty()) return;
  const auto names = [](const std::string& given, const DeviceRecord& device) {
    const std::string name = device_name(given);
    return device.is_gpu() ? names_gpu(name, device) : name == device.id;
  };
  for (const std::string& given : request.names) {
    if (std::ranges::none_of(run.devices, [&](const auto& one) { return names(given, one); })) {
      throw Unavailable(fmt::format("{}: the saved run has no such device.", given));
    }
  }
  std::erase_if(run.devices, [&](const DeviceRecord& device) {
    return std::ranges::none_of(request.names, [&](const auto& one) { return names(one, device); });
  });
  std::erase_if(run.totals, [&](const Total& total) {
    return std::ranges::any_of(total.shares, [&](const Share& share) {
      return !std::ranges::contains(run.devices, share.device, &DeviceRecord::id);
    });
  });
  // The warnings are about GPUs that are missing, which only "gpu" can have asked for.
  if (!std::ranges::contains(request.names, "gpu", device_name)) run.warnings.clear();
}

}  // namespace peakbench::suites
