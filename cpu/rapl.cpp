#include "cpu/rapl.h"

#include <fstream>
#include <string>
#include <utility>

namespace peakbench::cpu {

// AMD's counters also go by the name intel-rapl. Its sub-zones, psys and the MMIO copy would count
// the same energy again.
Rapl::Rapl(const std::filesystem::path& powercap) {
  std::error_code absent;
  for (const auto& zone : std::filesystem::directory_iterator(powercap, absent)) {
    std::string name;
    std::ifstream(zone.path() / "name") >> name;
    if (!zone.path().filename().string().starts_with("intel-rapl:") || !name.starts_with("package"))
      continue;
    Package& package = packages_.emplace_back(Package{.counter = zone.path() / "energy_uj"});
    std::ifstream(zone.path() / "max_energy_range_uj") >> package.range_uj;
  }
}

std::optional<double> Rapl::power_w(double seconds) {
  double used_uj = 0;
  for (Package& package : packages_) {
    double now_uj = 0;
    if (!(std::ifstream(package.counter) >> now_uj)) return std::nullopt;
    const double step_uj = now_uj - std::exchange(package.last_uj, now_uj);
    used_uj += step_uj < 0 ? step_uj + package.range_uj : step_uj;
  }
  const std::optional<double> since = std::exchange(last_seconds_, seconds);
  if (!since || used_uj <= 0) return std::nullopt;
  return used_uj * 1e-6 / (seconds - *since);
}

}  // namespace peakbench::cpu
