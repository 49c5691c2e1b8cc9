#include "counters/callgrind/processes.h"

#include <cstdio>
#include <fstream>
#include <limits>
#include <map>

#include "counters/callgrind/object_file.h"

namespace peakbench::counters::callgrind {
namespace {

namespace fs = std::filesystem;

struct Files {
  fs::path log;
  std::map<int, fs::path> dumps;
};

using Exec = std::pair<int, int>;     // the PID that made it, and how many that PID made before
using Family = std::map<int, Files>;  // by PID: that process, and those forked from it

std::map<Exec, Family> list_files(const fs::path& folder) {
  std::map<Exec, Family> families;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    Exec exec;
    int pid = 0;
    int part = std::numeric_limits<int>::max();  // the last dump has no number
    if (std::sscanf(path.filename().c_str(), "%d-%d.%d.out.%d", &exec.first, &exec.second, &pid,
                    &part) < 3) {
      continue;
    }
    if (path.extension() == ".log") {
      families[exec][pid].log = path;
    } else if (entry.file_size() > 0 && path.stem().extension() != ".core") {
      families[exec][pid].dumps[part] = path;
    }
  }
  return families;
}

}  // namespace

std::vector<CountedProcess> find_processes(const fs::path& folder) {
  std::vector<CountedProcess> processes;
  const std::map<Exec, Family> families = list_files(folder);
  for (const auto& [exec, family] : families) {
    const std::size_t first = processes.size();
    std::vector<Mapping> shared;
    std::string program = "a program";
    for (const auto& [pid, files] : family) {
      std::ifstream text(files.log);
      CountedProcess process{.log = read_log(text, time_of_change(files.log)),
                             .forked = pid != exec.first};
      process.has_successor = families.contains({pid, process.forked ? 0 : exec.second + 1});
      for (const auto& [part, dump] : files.dumps) process.dumps.push_back(dump);
      const std::vector<Mapping>& own = process.log.mappings;
      shared.insert(process.forked ? shared.end() : shared.begin(), own.begin(), own.end());
      if (!process.forked && !own.empty()) program = own.front().file;
      processes.push_back(std::move(process));
    }
    for (CountedProcess& process : std::span(processes).subspan(first)) {
      process.program = program;
      std::vector<Mapping>& own = process.log.mappings;
      if (process.forked) own.append_range(shared);
    }
  }
  return processes;
}

}  // namespace peakbench::counters::callgrind
