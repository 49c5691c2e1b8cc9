// How much memory this process can take without harm.
#pragma once

#include <cstddef>
#include <filesystem>

namespace peakbench::cpu {

// The least of what the system has available and what each control group has left. `root` is as
// for cgroup_folders(). Throws Unavailable if the system does not say.
std::size_t free_memory_bytes(const std::filesystem::path& root);

}  // namespace peakbench::cpu
