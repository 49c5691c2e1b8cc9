// The packages' power, from the RAPL energy counters where they are readable.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace peakbench::cpu {

class Rapl {
 public:
  // `powercap` is /sys/class/powercap, or a test's copy.
  explicit Rapl(const std::filesystem::path& powercap);

  // The mean power of all packages since the last call. `seconds` is the time now.
  std::optional<double> power_w(double seconds);

 private:
  struct Package {
    std::filesystem::path counter;
    double range_uj = 0;
    double last_uj = 0;
  };

  std::vector<Package> packages_;
  std::optional<double> last_seconds_;
};

}  // namespace peakbench::cpu
