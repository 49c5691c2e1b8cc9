// Whether the machine has an NVIDIA GPU, asked without CUDA.
#pragma once

#include <filesystem>

namespace peakbench::gpu {

// `root` is "/", or a test's copy of /sys, /dev and /usr.
bool nvidia_gpu_present(const std::filesystem::path& root);

}  // namespace peakbench::gpu
