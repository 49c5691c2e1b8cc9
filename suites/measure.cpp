#include "suites/measure.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/os/interrupt.h"
#include "core/row_id.h"
#include "core/sampler.h"
#include "suites/dense_ceiling.h"

namespace peakbench::suites {
namespace {

// The arithmetic ceilings of the whole device, each by the path that does the most in a cycle.
// Devices list their paths from narrow to wide, so the later row wins a tie.
std::vector<const Benchmark*> widest_ceilings(const std::vector<Benchmark>& benchmarks) {
  std::vector<const Benchmark*> chosen;
  for (const Benchmark& benchmark : benchmarks) {
    if (!is_dense_ceiling(benchmark)) continue;
    const RowId id(benchmark.row.id);
    std::erase_if(chosen, [&](const Benchmark* earlier) {
      return RowId(earlier->row.id).label() == id.label();
    });
    chosen.push_back(&benchmark);
  }
  return chosen;
}

// Matrix units draw more than vector units, and most of all on 16-bit floating point. Among vector
// rows, the widest type that runs at full rate draws the most.
const Benchmark* most_power_hungry(const std::vector<const Benchmark*>& ceilings, bool gpu) {
  const auto appetite = [gpu](const Benchmark* benchmark) {
    const RowId id(benchmark->row.id);
    const bool matrix = id.role() == Role::matrix;
    return std::tuple(matrix && id.type() == Type::bf16, matrix && id.type() == Type::fp16,
                      id.type() == (gpu ? Type::fp32 : Type::fp64));
  };
  return ceilings.empty() ? nullptr : *std::ranges::max_element(ceilings, {}, appetite);
}

std::string describe(const DeviceRecord& device, const Job& job) {
  std::string text = fmt::format("{} {}", device.id, job.benchmark.row.id);
  if (job.sustain_seconds) text += fmt::format(", held for {:g} s", *job.sustain_seconds);
  return text;
}

}  // namespace

Row measure_job(Device& device, const Job& job, const std::function<void()>& await_start) {
  const auto sensors = [&device] { return device.read_sensors(); };
  Row row = job.sustain_seconds ? measure_sustained(job.benchmark, job.operands,
                                                    *job.sustain_seconds, sensors, await_start)
                                : measure_burst(job.benchmark, job.operands);
  if (row.status != Status::disturbed) return row;
  if (const auto others = device.neighbours()) {
    row.reason = "the device was in use by " + *others;
  }
  return row;
}

DeviceJobs schedule(const DevicePlan& plan, const Selection& selection,
                    const Conditions& conditions) {
  DeviceJobs work{.device = plan.device};
  const auto add = [&](const Benchmark& benchmark, std::optional<double> seconds) {
    work.jobs.push_back({benchmark, conditions.operands, seconds});
  };
  for (const Benchmark& benchmark : plan.benchmarks) add(benchmark, std::nullopt);

  const std::vector<const Benchmark*> ceilings = widest_ceilings(plan.benchmarks);
  if (!conditions.sustain_seconds) {
    const Benchmark* hungry = most_power_hungry(ceilings, plan.device->describe().is_gpu());
    // The blas suite measures ceilings only to give its shares.
    const bool only_libraries = selection.suites == std::vector{Suite::blas};
    if (hungry != nullptr && selection.filters.empty() && !only_libraries) {
      add(*hungry, plan.device->default_sustain_seconds());
    }
  } else if (selection.filters.empty() && !ceilings.empty()) {
    for (const Benchmark* benchmark : ceilings) add(*benchmark, conditions.sustain_seconds);
  } else {
    for (const Benchmark& benchmark : plan.benchmarks) {
      if (benchmark.runnable() && benchmark.row.scope == "all") {
        add(benchmark, conditions.sustain_seconds);
      }
    }
  }
  return work;
}

void measure(const std::vector<DeviceJobs>& work, const Progress& progress, Run& run) {
  std::size_t total = 0;
  for (const DeviceJobs& device : work) total += device.jobs.size();
  std::size_t done = 0;
  try {
    for (const auto& [device, jobs] : work) {
      throw_if_interrupted();
      DeviceRecord& record = run.devices.emplace_back(device->describe());
      for (const Job& job : jobs) {
        if (progress) progress(describe(record, job), done++, total);
        record.rows.push_back(measure_job(*device, job));
      }
      // A GPU that is too old, or that the build has no code for, opens like any other.
      const auto skipped = std::ranges::count(record.rows, Status::skipped, &Row::status);
      if (record.is_gpu() && skipped > 0 && skipped == std::ssize(record.rows)) {
        run.warnings.push_back(fmt::format("{} was NOT measured: {}.", record.id,
                                           record.rows.front().reason.value_or("")));
      }
    }
  } catch (const Interrupted&) {
    run.partial = true;
  }
}

}  // namespace peakbench::suites
