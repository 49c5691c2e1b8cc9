#include "gpu/presence.h"

#include <fstream>
#include <string>

namespace peakbench::gpu {

bool nvidia_gpu_present(const std::filesystem::path& root) {
  std::error_code absent;
  for (const auto& device :
       std::filesystem::directory_iterator(root / "sys/bus/pci/devices", absent)) {
    std::string vendor;
    std::string kind;
    std::ifstream(device.path() / "vendor") >> vendor;
    std::ifstream(device.path() / "class") >> kind;
    if (vendor == "0x10de" && kind.starts_with("0x03")) return true;
  }
  // Sandboxes and WSL2 show no PCI device.
  return std::filesystem::exists(root / "dev/nvidiactl", absent) ||
         std::filesystem::exists(root / "usr/lib/wsl/lib/libcuda.so.1", absent);
}

}  // namespace peakbench::gpu
