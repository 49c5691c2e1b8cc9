#include "suites/check.h"

#include <algorithm>

#include "core/row_id.h"

namespace peakbench::suites {
namespace {

// A GPU's power controller settles within a second, and the loads follow each other with no rest.
constexpr double longest_hold_seconds = 1.25;

}  // namespace

DeviceJobs bursts_of(Device& device, const std::set<std::string>& labels) {
  const std::vector<Benchmark> benchmarks = device.benchmarks();
  std::set<std::string> has_ceiling;
  for (const Benchmark& benchmark : benchmarks) {
    if (benchmark.ceiling) has_ceiling.insert(RowId(benchmark.row.id).label());
  }
  DeviceJobs work{.device = &device};
  for (const Benchmark& benchmark : benchmarks) {
    const std::string label = RowId(benchmark.row.id).label();
    const bool slower_path = !benchmark.ceiling && has_ceiling.contains(label);
    const bool in_scope = benchmark.row.scope == "all" || benchmark.row.scope == "core";
    if (labels.contains(label) && in_scope && !slower_path) work.jobs.push_back({benchmark});
  }
  return work;
}

DeviceJobs jobs_for(Device& device, const std::vector<Row>& keys) {
  const double hold_seconds = std::min(longest_hold_seconds, device.default_sustain_seconds());
  const std::vector<Benchmark> benchmarks = device.benchmarks();
  DeviceJobs work{.device = &device};
  for (const Row& key : keys) {
    for (const Benchmark& benchmark : benchmarks) {
      if (benchmark.row.id != key.id || benchmark.row.scope != key.scope) continue;
      Job& job = work.jobs.emplace_back(Job{benchmark, key.operands});
      if (key.regime == Regime::sustained) job.sustain_seconds = hold_seconds;
    }
  }
  return work;
}

}  // namespace peakbench::suites
