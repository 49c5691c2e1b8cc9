#include "core/os/process_tree.h"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <utility>

namespace peakbench {
namespace {

// Empty if the process has just ended.
std::string text_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::map<pid_t, std::vector<Process>> processes_by_parent() {
  std::map<pid_t, std::vector<Process>> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    if (std::isdigit(entry.path().filename().string().front()) == 0) continue;
    // "id (name) state parent ...", where the name may hold brackets too.
    const std::string stat = text_of(entry.path() / "stat");
    const std::size_t name_start = stat.find('(') + 1;
    const std::size_t name_end = stat.rfind(')');
    if (name_end == std::string::npos) continue;
    children[std::stoi(stat.substr(name_end + 3))].push_back(
        {std::stoi(stat), stat.substr(name_start, name_end - name_start)});
  }
  return children;
}

}  // namespace

std::vector<Process> descendants_of(pid_t ancestor) {
  auto children = processes_by_parent();
  std::vector<Process> found = std::exchange(children[ancestor], {});
  for (std::size_t next = 0; next < found.size(); ++next) {
    const std::vector<Process> own = std::exchange(children[found[next].id], {});
    found.append_range(own);
  }
  return found;
}

std::vector<int> open_descriptors() {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    numbers.push_back(std::stoi(entry.path().filename()));
  }
  return numbers;
}

bool has_loaded(pid_t process, std::string_view library) {
  const std::string maps = text_of(fmt::format("/proc/{}/maps", process));
  return maps.contains(fmt::format("/{}", library));
}

}  // namespace peakbench
