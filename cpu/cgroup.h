// The limits that control groups, version 1 or 2, put on this process.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace peakbench::cpu {

// The folders of this process's group and of its ancestors, for one controller. `root` is "/",
// or a test's copy of /proc and /sys.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root,
                                                  std::string_view controller);

// The CPUs' worth of time that this process may use, if that is limited.
std::optional<double> cpu_quota(const std::filesystem::path& root);

}  // namespace peakbench::cpu
