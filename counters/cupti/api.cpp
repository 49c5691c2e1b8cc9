#include "counters/cupti/api.h"

#include <cuda.h>
#include <fmt/format.h>

#include <cstdlib>

#include "core/errors.h"

namespace peakbench::counters::cupti {
namespace {

Library open_release(int release) {
  const std::string file = fmt::format("libcupti.so.{}", release);
  const auto under = [&](const char* variable, std::string_view folder) {
    const char* root = std::getenv(variable);
    return root && *root ? fmt::format("{}/{}/{}", root, folder, file) : file;
  };
  try {
    return Library{file,
                   under("CUDA_HOME", "lib64"),
                   under("CUDA_HOME", "extras/CUPTI/lib64"),
                   under("CONDA_PREFIX", "lib"),
                   "/usr/local/cuda/lib64/" + file,
                   "/usr/local/cuda/lib/" + file,
                   "/usr/local/cuda/extras/CUPTI/lib64/" + file};
  } catch (const Unavailable&) {
    throw Unavailable(fmt::format(
        "CUPTI ({}) was not found. Install CUDA {}'s cuda-cupti package, then set CUDA_HOME or add "
        "its folder to LD_LIBRARY_PATH",
        file, release));
  }
}

// CUPTI 12.8 sees no launches under a CUDA 13 driver, so the driver's own release comes first. Its
// calls carry the size of their parameters, which lets an older build make them.
Library open_library() {
  try {
    int version = 0;
    DRIVER_FUNCTION(cuDriverGetVersion)(&version);
    return open_release(version / 1000);
  } catch (const Unavailable&) {
    return open_release(CUDA_VERSION / 1000);
  }
}

}  // namespace

const Library& library() {
  static const Library opened = open_library();
  return opened;
}

const Library& driver() {
  static const Library opened{"libcuda.so.1"};
  return opened;
}

std::string explain(CUptiResult result, std::string_view function) {
  switch (result) {
    case CUPTI_ERROR_INSUFFICIENT_PRIVILEGES:
      return "the driver restricts GPU counters to administrators. Run as root (in a container, "
             "with --cap-add SYS_ADMIN), or load the nvidia module with "
             "NVreg_RestrictProfilingToAdminUsers=0";
    case CUPTI_ERROR_HARDWARE_BUSY:
      return "another profiler holds the GPU's counters. Stop it; for DCGM, run "
             "`dcgmi profile --pause`";
    case CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED:
      return "another profiler or a debugger is attached to the process. Run without it";
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED:
    case CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES:
      return "the hypervisor keeps this virtual GPU's counters closed. Ask its administrator to "
             "enable profiling";
    case CUPTI_ERROR_CONFIDENTIAL_COMPUTING_NOT_SUPPORTED:
      return "confidential computing closes the GPU's counters. Turn that mode off";
    case CUPTI_ERROR_MIG_DEVICE_NOT_SUPPORTED:
      return "this MIG instance cannot be profiled. Use the whole GPU";
    case CUPTI_ERROR_WSL_DEVICE_NOT_SUPPORTED:
      return "this GPU cannot be profiled under WSL. Use Linux itself";
#if CUDA_VERSION >= 13000
    case CUPTI_ERROR_INVALID_CHIP_NAME:
      return "this CUPTI does not know the GPU. Install a later one";
#endif
    default:
      const char* text = "an unknown error";
      CUPTI_FUNCTION(cuptiGetResultString)(result, &text);
      return fmt::format(
          "{} gave {}. Check that CUPTI suits the GPU and driver, and that no other profiler is "
          "running",
          function, text);
  }
}

void require(CUptiResult result, std::string_view function) {
  if (result != CUPTI_SUCCESS) throw Unavailable(explain(result, function));
}

}  // namespace peakbench::counters::cupti
