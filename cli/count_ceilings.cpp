#include "cli/count_ceilings.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/errors.h"
#include "core/record_json.h"
#include "core/row_id.h"
#include "core/text.h"
#include "results/program/rating.h"
#include "results/roofline.h"
#include "results/tables/cells.h"
#include "suites/check.h"

namespace peakbench::cli {
namespace {

suites::DeviceJobs jobs_for(Device& device, const ProgramCount& program, bool roofline) {
  std::vector<Row> rows;
  for (const Benchmark& benchmark : device.benchmarks()) rows.push_back(benchmark.row);
  suites::DeviceJobs work =
      suites::bursts_of(device, results::ceiling_labels(program, rows, roofline));
  // Memory rows are slow, and few of them can set the roof.
  std::erase_if(work.jobs, [](const suites::Job& job) {
    const Benchmark& benchmark = job.benchmark;
    return benchmark.suite == Suite::memory && (!benchmark.ceiling || benchmark.row.scope != "all");
  });
  return work;
}

std::string device_words(const DeviceRecord& device) {
  const auto units = static_cast<std::size_t>(device.units);
  return fmt::format("{} of {}", counted(units, results::unit_noun(device)), device.name);
}

}  // namespace

DeviceRecord saved_ceilings(const std::string& path, const DeviceRecord& live, bool time_given) {
  const Run saved = read_run(path);
  const auto likeness = [&](const DeviceRecord& other) {
    return std::tuple(other.is_gpu() == live.is_gpu() && !results::Roofline(other).compute.empty(),
                      other.name == live.name, other.uuid == live.uuid);
  };
  const auto best = std::ranges::max_element(saved.devices, {}, likeness);
  if (best == saved.devices.end() || !std::get<0>(likeness(*best))) {
    throw BadInput(fmt::format("{} has no ceiling of a {}. Leave out --from, or save a run of one.",
                               path, live.is_gpu() ? "GPU" : "CPU"));
  }
  if (!time_given && (best->name != live.name || best->units < live.units)) {
    throw BadInput(
        fmt::format("{} measured {}, and the program would be timed on {}. Leave out --from, or "
                    "give the --time that it takes there.",
                    path, device_words(*best), device_words(live)));
  }
  DeviceRecord device = *best;
  device.id = live.id;
  device.points.clear();
  device.claims.clear();
  device.notes = {fmt::format("The ceilings were measured earlier, on {}{}.", saved.host.name,
                              saved.time ? " at " + *saved.time : "")};
  return device;
}

void add_ceilings(Recording& recording, bool picture) {
  const ProgramCount& program = *recording.run.program;
  DeviceRecord& device = recording.run.devices.front();
  const bool roofline = picture || program.bytes;
  std::vector<suites::DeviceJobs> work;
  if (device.rows.empty()) {
    work.push_back(jobs_for(*recording.machine.devices.front(), program, roofline));
  } else {
    const std::set<std::string> labels = results::ceiling_labels(program, device.rows, roofline);
    std::erase_if(device.rows,
                  [&](const Row& row) { return !labels.contains(RowId(row.id).label()); });
  }
  recording.measure(work);
  if (const auto point = results::point_of(program, device)) device.points.push_back(*point);
}

}  // namespace peakbench::cli
