// Why CUDA shows fewer GPUs than the user expects, in words. It needs no CUDA.
#pragma once

#include <optional>
#include <string>

namespace peakbench::gpu {

// The versions are as CUDA gives them: 12080 is 12.8. The words have no full stop.
std::string driver_too_old(int driver_version, int build_version);

// `visible` is the value of CUDA_VISIBLE_DEVICES, or null.
std::string no_gpu_shown(const char* visible);

// CUDA drops the first entry that it cannot use, and all that follow, with no error.
std::optional<std::string> dropped_entries(const char* visible, int gpus_shown);

// A note for a GPU whose number here may differ from the machine's.
std::optional<std::string> renumbering(const char* visible, int ordinal);

}  // namespace peakbench::gpu
