#include "suites/verify.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/os/interrupt.h"
#include "suites/verifier.h"

namespace peakbench::suites {
namespace {

std::vector<Candidate> candidates_for(const DeviceRecord& device, CpuSource source) {
  if (device.is_gpu()) return {{"CUPTI", counters::open_cupti}};
  std::vector<Candidate> candidates;
  if (source != CpuSource::instructions) candidates.push_back({"PAPI", counters::open_papi});
  if (source != CpuSource::papi) {
    candidates.push_back({"instruction counting", counters::open_instruction_counter});
  }
  return candidates;
}

void announce(const Progress& progress, const DeviceRecord& device, const Row& row,
              std::size_t done, std::size_t total) {
  if (progress) progress(fmt::format("{} {}, counting", device.id, row.id), done, total);
}

// Lets `body` verify rows of the device, then says how they were counted.
void with_verifier(DeviceRecord& device, CpuSource source, Run& run,
                   const std::function<void(Verifier&)>& body) {
  Verifier verifier(candidates_for(device, source));
  try {
    body(verifier);
  } catch (const Interrupted&) {
    run.partial = true;
  }
  const std::vector<std::string> notes = verifier.notes();
  device.notes.append_range(notes);
}

Row untimed_row(const Benchmark& benchmark, Verifier& verifier) {
  Row row = benchmark.row;
  if (!benchmark.runnable()) return row;
  if (!is_countable(benchmark)) {
    row.reason = benchmark.suite == Suite::blas ? "library rows are checked by their residuals"
                                                : "rows that move bytes are not counted";
    return row;
  }
  row.status = Status::ok;
  verifier.verify(benchmark, row);
  if (row.uncounted) {
    row.status = Status::skipped;
    row.reason = row.uncounted;
  }
  return row;
}

const Benchmark* benchmark_of(const std::vector<DeviceJobs>& work, const DeviceRecord& device,
                              const Row& row) {
  for (const DeviceJobs& jobs : work) {
    const auto job = std::ranges::find_if(jobs.jobs, [&](const Job& one) {
      return one.benchmark.row.id == row.id && one.benchmark.row.scope == row.scope;
    });
    if (job != jobs.jobs.end() && jobs.device->describe().id == device.id) return &job->benchmark;
  }
  return nullptr;
}

}  // namespace

void verify(const std::vector<DevicePlan>& plans, CpuSource source, const Progress& progress,
            Run& run) {
  for (const DevicePlan& plan : plans) {
    if (run.partial) return;
    DeviceRecord& device = run.devices.emplace_back(plan.device->describe());
    with_verifier(device, source, run, [&](Verifier& verifier) {
      for (const Benchmark& benchmark : plan.benchmarks) {
        announce(progress, device, benchmark.row, device.rows.size(), plan.benchmarks.size());
        device.rows.push_back(untimed_row(benchmark, verifier));
      }
    });
  }
}

void verify_measured(const std::vector<DeviceJobs>& work, const Progress& progress, Run& run) {
  for (DeviceRecord& device : run.devices) {
    if (run.partial) return;
    with_verifier(device, CpuSource::automatic, run, [&](Verifier& verifier) {
      std::size_t done = 0;
      for (Row& row : device.rows) {
        announce(progress, device, row, done++, device.rows.size());
        const Benchmark* benchmark = row.rate ? benchmark_of(work, device, row) : nullptr;
        if (benchmark != nullptr && is_countable(*benchmark)) verifier.verify(*benchmark, row);
      }
    });
  }
}

}  // namespace peakbench::suites
