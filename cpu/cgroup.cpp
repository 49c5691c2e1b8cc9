#include "cpu/cgroup.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace peakbench::cpu {

namespace fs = std::filesystem;

std::vector<fs::path> cgroup_folders(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string group;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, group)) {
    const bool listed = fmt::format(",{},", controllers).contains(fmt::format(",{},", controller));
    if (!controllers.empty() && !listed) continue;
    // A container may see its own group at the top, under a path that names the host's.
    // Controllers that share a mount are listed in any order, and each has a link of its own.
    fs::path folder = root / "sys/fs/cgroup" / (listed ? controller : "");
    folders.push_back(folder);
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folder /= part);
  }
  return folders;
}

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> least;
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    double quota = 0;
    double period = 0;
    // With no limit, version 2 says "max" and version 1 says -1.
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) least = std::min(least.value_or(quota / period), quota / period);
  }
  return least;
}

}  // namespace peakbench::cpu
