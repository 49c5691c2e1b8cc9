// GPU discovery, and a GPU as a device.
#include "gpu/devices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "gpu/cuda/card.h"
#include "gpu/cuda/cublas_backend.h"
#include "gpu/cuda/loop_rows.h"
#include "gpu/cuda/memory_rows.h"
#include "gpu/diagnosis.h"
#include "gpu/presence.h"

namespace peakbench::gpu {
namespace {

const char* visible_devices() { return std::getenv("CUDA_VISIBLE_DEVICES"); }

class GpuDevice : public Device {
 public:
  explicit GpuDevice(int ordinal) : card_(ordinal) {
    const cudaDeviceProp& properties = card_.properties();
    record_ = {.id = fmt::format("gpu{}", ordinal),
               .name = properties.name,
               .units = card_.sms(),
               .architecture = fmt::format("{}.{}", properties.major, properties.minor),
               .pci_address = fmt::format("{:04x}:{:02x}:{:02x}.0", properties.pciDomainID,
                                          properties.pciBusID, properties.pciDeviceID),
               .memory_bytes = static_cast<double>(properties.totalGlobalMem),
               .ecc = properties.ECCEnabled != 0};
    card_.management().describe(record_);
    record_.uuid = fmt::format("{}-{}", record_.mig.value_or(false) ? "MIG" : "GPU", card_.uuid());
    int pci_id = 0;
    if (cudaDeviceGetAttribute(&pci_id, cudaDevAttrGpuPciDeviceId, ordinal) == cudaSuccess) {
      const auto both = static_cast<unsigned>(pci_id);
      record_.pci_id = fmt::format("{:04X}:{:04X}", both & 0xFFFFU, both >> 16);
    }
    if (const auto note = renumbering(visible_devices(), ordinal)) record_.notes.push_back(*note);
    if (card_.capability() >= 100)
      record_.notes.emplace_back("This chip's FP4 and FP6 tensor paths are not implemented.");
  }

  [[nodiscard]] DeviceRecord describe() const override {
    DeviceRecord record = record_;
    if (const auto others = neighbours()) {
      record.notes.push_back(fmt::format("This GPU is in use by {}.", *others));
    }
    return record;
  }

  [[nodiscard]] std::optional<std::string> neighbours() const override {
    return card_.management().neighbours(card_.has_context());
  }

  void yield_while_waiting() override {
    require(cudaSetDevice(card_.ordinal()));
    require(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  }

  [[nodiscard]] std::vector<Benchmark> benchmarks() override {
    std::vector<Benchmark> all;
    for (LoopRow& row : loop_rows(card_.capability(), record_.name)) {
      const double operations = rated_operations(row.benchmark.work);
      row.benchmark.make = [this, entry = row.entry, operations,
                            problem = row.make_problem](Operands operands) {
        return make_arithmetic_kernel(card_, entry, operations, problem, operands);
      };
      all.push_back(std::move(row.benchmark));
    }
    all.append_range(memory_benchmarks(card_));
    for (Benchmark& benchmark : all) {
      benchmark.row.units = card_.sms();
      benchmark.row.unit = rate_unit(benchmark.work);
      if (card_.capability() < oldest_capability)
        benchmark.row.reason = "needs compute capability 7.5 or later";
    }
    return all;
  }

  [[nodiscard]] Telemetry read_sensors() override { return card_.management().read_sensors(); }

  // The power limit takes hold within about a second.
  [[nodiscard]] double default_sustain_seconds() const override { return 2; }

  [[nodiscard]] std::shared_ptr<blas::Backend> open_blas(
      const std::optional<std::string>& /*path*/) override {
    return open_cublas(card_);
  }

 private:
  Card card_;
  DeviceRecord record_;
};

std::string why_none(cudaError_t result) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no NVIDIA driver found (libcuda.so.1). Install one";
  if (result == cudaErrorInsufficientDriver) return driver_too_old(driver, CUDART_VERSION);
  if (result == cudaErrorNoDevice || result == cudaErrorInvalidDevice) {
    return no_gpu_shown(visible_devices());
  }
  return fmt::format(
      "CUDA cannot start: {}. Check nvidia-smi, and leave any GPU that has failed out of "
      "CUDA_VISIBLE_DEVICES",
      cudaGetErrorString(result));
}

}  // namespace

Discovery discover() {
  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  if (result != cudaSuccess)
    return {.problem = why_none(result), .hardware_present = nvidia_gpu_present("/")};
  Discovery found =
      open_each(count, [](int ordinal) { return std::make_unique<GpuDevice>(ordinal); });
  if (const auto warning = dropped_entries(visible_devices(), count)) {
    found.warnings.push_back(*warning);
  }
  return found;
}

}  // namespace peakbench::gpu
