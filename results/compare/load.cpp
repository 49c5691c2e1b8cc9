#include "results/compare/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <future>
#include <set>
#include <system_error>
#include <thread>

#include "core/errors.h"
#include "core/record_json.h"
#include "core/text.h"

namespace peakbench::results {
namespace {

namespace fs = std::filesystem;

// Links to folders are not followed, so the walk ends. A broken link counts, to be reported.
void walk(const fs::path& folder, std::set<fs::path>& found, std::vector<std::string>& problems) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      if (!entry->is_symlink(ignored)) walk(entry->path(), found, problems);
    } else if (lower_case(entry->path().extension().string()) == ".json" &&
               !entry->is_other(ignored)) {
      found.insert(entry->path());
    }
  }
  if (error) problems.push_back(fmt::format("{}: {}.", folder.string(), error.message()));
}

}  // namespace

RunFiles find_runs(const std::vector<std::string>& files_and_folders) {
  RunFiles files;
  std::set<fs::path> seen;
  std::error_code ignored;
  const auto is_new = [&](const fs::path& path) {
    const fs::path real = fs::canonical(path, ignored);
    return seen.insert(real.empty() ? path : real).second;
  };
  for (const std::string& path : files_and_folders) is_new(path);
  for (const std::string& path : files_and_folders) {
    if (!fs::is_directory(path, ignored)) {
      files.paths.push_back(path);
      continue;
    }
    std::set<fs::path> found;
    const std::size_t problems = files.problems.size();
    walk(path, found, files.problems);
    if (found.empty() && files.problems.size() == problems) {
      files.problems.push_back(fmt::format("{}: this folder holds no .json files.", path));
    }
    for (const fs::path& file : found) {
      if (is_new(file)) files.paths.push_back(file.string());
    }
  }
  return files;
}

// Parsing is nearly all of the time, so a few files are parsed at once. They join the population in
// order, and only those few are ever whole in memory.
Population load_population(const RunFiles& files) {
  const std::size_t window = std::clamp(2 * std::thread::hardware_concurrency(), 2U, 8U);
  Population population;
  population.damaged = files.problems;
  std::deque<std::future<Run>> parsing;
  auto next = files.paths.begin();
  for (const std::string& path : files.paths) {
    for (; next != files.paths.end() && parsing.size() < window; ++next) {
      parsing.push_back(std::async(read_run, *next));
    }
    try {
      const Run run = parsing.front().get();
      if (run.devices.empty()) throw BadInput(fmt::format("{}: this run has no devices.", path));
      if (run.view == View::counts) {
        throw BadInput(fmt::format(
            "{}: `peakbench verify` times nothing, so it has no rates to compare.", path));
      }
      population.add(run, path);
    } catch (const BadInput& error) {
      population.damaged.emplace_back(error.what());
    }
    parsing.pop_front();
  }
  return population;
}

}  // namespace peakbench::results
