#include "cli/point_options.h"

#include <algorithm>

namespace peakbench::cli {

std::vector<Option> PointOptions::options() {
  return {{"--point", "POINT",
           "Your kernel: NAME,flops=8e9,bytes=16e9,seconds=0.1,type=fp64, then\n"
           "if need be device=gpu0, roof=matrix or no-fma, level=l2",
           &points}};
}

std::vector<results::PointRequest> PointOptions::parse() const {
  std::vector<results::PointRequest> requests(points.size());
  std::ranges::transform(points, requests.begin(), results::parse_point);
  return requests;
}

Run planned_run(const std::vector<suites::DeviceJobs>& work) {
  Run plan;
  for (const auto& [device, jobs] : work) {
    DeviceRecord& record = plan.devices.emplace_back(device->describe());
    for (const suites::Job& job : jobs) {
      if (!job.benchmark.runnable()) continue;
      Row& row = record.rows.emplace_back(job.benchmark.row);
      row.status = Status::ok;
      row.rate = 1;
    }
  }
  return plan;
}

void adopt_points(Run& run, const Run& plan) {
  for (const DeviceRecord& planned : plan.devices) {
    const auto device = std::ranges::find(run.devices, planned.id, &DeviceRecord::id);
    if (device != run.devices.end()) device->points = planned.points;
  }
}

}  // namespace peakbench::cli
