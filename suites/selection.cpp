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

void refuse_unused(const blas::Request& request, const std::vector<DevicePlan>& plans) {
  bool anywhere = false;
  bool on_cpu = false;
  for (const DevicePlan& plan : plans) {
    if (!std::ranges::contains(plan.benchmarks, Suite::blas, &Benchmark::suite)) continue;
    anywhere = true;
    on_cpu = on_cpu || !plan.device->describe().is_gpu();
  }
  if (request.size && !anywhere) throw BadInput("--size is for library rows. Add --suite blas.");
  if (request.library && !on_cpu) {
    throw BadInput("--blas is for the CPU's library rows. Add --suite blas, with the CPU.");
  }
}

}  // namespace

bool Selection::includes(const Benchmark& benchmark) const {
  if (!filters.empty()) {
    return std::ranges::any_of(filters, [&](const auto& glob) { return matches(glob, benchmark); });
  }
  return std::ranges::contains(suites, benchmark.suite) && (all || benchmark.ceiling);
}

std::vector<DevicePlan> select(const Machine& machine, const Selection& selection) {
  std::vector<DevicePlan> plans;
  std::vector<std::string> unmatched = selection.filters;
  for (const auto& device : machine.devices) {
    DevicePlan plan{.device = device.get()};
    const std::vector<Benchmark> own = device->benchmarks();
    const auto wanted = [&](const Benchmark& benchmark) { return selection.includes(benchmark); };
    std::ranges::copy_if(own, std::back_inserter(plan.benchmarks), wanted);
    blas::add_rows(*device, own, selection.libraries, wanted, plan.benchmarks);
    for (const Benchmark& benchmark : plan.benchmarks) {
      std::erase_if(unmatched, [&](const auto& glob) { return matches(glob, benchmark); });
    }
    if (!plan.benchmarks.empty()) plans.push_back(std::move(plan));
  }
  if (!unmatched.empty()) {
    throw BadInput(
        fmt::format("no row matches the filter '{}'. Give a whole id or a glob such as "
                    "'fma.fp64.*'; `peakbench list` shows the ids.",
                    unmatched.front()));
  }
  refuse_unused(selection.libraries, plans);
  return plans;
}

}  // namespace peakbench::suites
