// GPU discovery in a build with no CUDA toolkit.
#include "gpu/devices.h"
#include "gpu/presence.h"

namespace peakbench::gpu {

Discovery discover() {
  return {.problem = "this build has no CUDA. Rebuild with CUDA Toolkit 12.8 or later",
          .hardware_present = nvidia_gpu_present("/")};
}

}  // namespace peakbench::gpu
