// Prepares the count of a program on one GPU.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include "core/errors.h"
#include "core/os/library.h"
#include "counters/cupti/injected_counter.h"
#include "counters/cupti/injection_settings.h"
#include "counters/cupti/trip_reader.h"

namespace peakbench::counters {
namespace {

// The loader finds it as it finds the program's other libraries. Loading it starts nothing.
std::string injection_path() {
  try {
    const Library library{"libpeakbench_injection.so"};
    Dl_info found{};
    dladdr(library.function<void>("InitializeInjection"), &found);
    return std::filesystem::absolute(found.dli_fname);
  } catch (const Unavailable& error) {
    throw Unavailable(
        fmt::format("{}. Keep the package's lib folder beside its bin", error.what()));
  }
}

int activate(const std::string& gpu_uuid) {
  cudaDeviceProp properties{};
  for (int device = 0; cudaGetDeviceProperties(&properties, device) == cudaSuccess; ++device) {
    if (!cupti::spells_uuid(gpu_uuid, properties.uuid.bytes)) continue;
    if (const cudaError_t error = cudaSetDevice(device); error != cudaSuccess) {
      throw Unavailable(cudaGetErrorString(error));
    }
    return device;
  }
  throw Unavailable(fmt::format("CUDA sees no GPU {}", gpu_uuid));
}

}  // namespace

std::unique_ptr<ProgramCounter> open_cupti_counter(const std::string& gpu_uuid) {
  cupti::InjectedCounter::Setup setup{.library = injection_path(), .gpu_uuid = gpu_uuid};
  const cupti::Chip chip = cupti::current_chip(activate(gpu_uuid));
  setup.terms = cupti::program_terms(chip.counters(), cupti::calibrate_opcodes(chip).fma_weight);
  setup.fit_one_pass = [chip](const std::vector<std::string>& counters) {
    return cupti::MetricSet(chip, counters).passes() == 1;
  };
  // The program gets all of the GPU's memory, and the GPU itself if it takes one process only.
  cudaDeviceReset();
  return std::make_unique<cupti::InjectedCounter>(std::move(setup));
}

}  // namespace peakbench::counters
