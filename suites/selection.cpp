#include "suites/selection.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/errors.h"

namespace peakbench::suites {
namespace {

bool matches(const std::string& glob, const Benchmark& benchmark) {
  return fnmatch(glob.c_str(), benchmark.row.id.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace

bool Selection::includes(const Benchmark& benchmark) const {
  if (!filters.empty()) {
    return std::ranges::any_of(filters, [&](const auto& glob) { return matches(glob, benchmark); });
  }
  return std::ranges::count(suites, benchmark.suite) > 0 && (all || benchmark.ceiling);
}

std::vector<DevicePlan> select(const Machine& machine, const Selection& selection) {
  std::vector<DevicePlan> plans;
  std::vector<std::string> unmatched = selection.filters;
  for (const auto& device : machine.devices) {
    DevicePlan plan{.device = device.get()};
    for (Benchmark& benchmark : device->benchmarks()) {
      if (!selection.includes(benchmark)) continue;
      std::erase_if(unmatched, [&](const auto& glob) { return matches(glob, benchmark); });
      plan.benchmarks.push_back(std::move(benchmark));
    }
    if (!plan.benchmarks.empty()) plans.push_back(std::move(plan));
  }
  if (!unmatched.empty()) {
    throw BadInput(
        fmt::format("no row matches the filter '{}'. Give a whole id or a glob such as "
                    "'fma.fp64.*'; `peakbench list` shows the ids.",
                    unmatched.front()));
  }
  return plans;
}

}  // namespace peakbench::suites
