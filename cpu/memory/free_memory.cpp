#include "cpu/memory/free_memory.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "core/errors.h"
#include "cpu/cgroup.h"

namespace peakbench::cpu {
namespace {

namespace fs = std::filesystem;

// Nothing for a file that is absent or says "max".
std::optional<std::size_t> number_in(const fs::path& file) {
  std::size_t number = 0;
  return std::ifstream(file) >> number ? std::optional(number) : std::nullopt;
}

std::optional<std::size_t> number_after(std::string_view key, const fs::path& file) {
  std::ifstream lines(file);
  std::string word;
  for (std::size_t number = 0; lines >> word >> number;) {
    if (word == key) return number;
    lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return std::nullopt;
}

// A group's usage includes cached files, which the kernel drops to make room.
std::size_t in_use(const fs::path& folder, const char* usage, const std::string& prefix) {
  const std::size_t used = number_in(folder / usage).value_or(0);
  std::size_t files = 0;
  for (const char* key : {"inactive_file", "active_file"}) {
    files += number_after(prefix + key, folder / "memory.stat").value_or(0);
  }
  return used - std::min(used, files);
}

}  // namespace

std::size_t free_memory_bytes(const fs::path& root) {
  const std::optional<std::size_t> kib = number_after("MemAvailable:", root / "proc/meminfo");
  if (!kib) throw Unavailable("/proc/meminfo does not say how much memory is available");
  std::size_t least = *kib * 1024;
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    const auto obey = [&](const char* file, const char* usage, const char* prefix) {
      if (const std::optional<std::size_t> limit = number_in(folder / file)) {
        least = std::min(least, *limit - std::min(*limit, in_use(folder, usage, prefix)));
      }
    };
    obey("memory.max", "memory.current", "");
    obey("memory.high", "memory.current", "");
    obey("memory.limit_in_bytes", "memory.usage_in_bytes", "total_");
  }
  return least;
}

}  // namespace peakbench::cpu
