#include "cli/recording.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>
#include <ctime>
#include <tuple>

#include "build_info.h"
#include "cli/console.h"
#include "cli/job.h"
#include "core/os/interrupt.h"
#include "core/os/rank.h"

namespace peakbench::cli {

namespace {

// A row's key is unique within its device, so a repeat stays only if it tells more than the first.
void add_row(DeviceRecord& device, const Row& row) {
  const auto key = [](const Row& one) {
    return std::tie(one.id, one.scope, one.regime, one.operands);
  };
  const auto first = std::ranges::find(device.rows, key(row), key);
  if (first == device.rows.end()) {
    device.rows.push_back(row);
  } else if (row.status == Status::ok || row.status == Status::failed || row.rate > first->rate) {
    *first = row;
  }
}

}  // namespace

Recording::Recording(const std::vector<std::string>& words, const suites::DeviceRequest& request) {
  utsname system{};
  uname(&system);
  run.build.version = build_version;
  if (!build_commit.empty()) run.build.commit = build_commit;
  run.host = {.name = system.nodename, .kernel = system.release};
  if (const auto rank = launcher_rank()) run.host.rank = rank->index;
  run.time = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  run.command = words;
  // Starting a driver can take seconds, during which Ctrl-C has nothing to save.
  machine = take_devices(request);
  run.warnings = machine.warnings;
  catch_interrupts();
}

void Recording::measure(const std::vector<suites::DeviceJobs>& work) {
  const ProgressLine progress;
  measured_.append_range(work);
  Run round;
  suites::measure(work, std::cref(progress), round);
  for (DeviceRecord& device : round.devices) {
    const auto known = std::ranges::find(run.devices, device.id, &DeviceRecord::id);
    if (known == run.devices.end()) {
      run.devices.push_back(std::move(device));
    } else {
      for (const Row& row : device.rows) add_row(*known, row);
    }
  }
  for (DeviceRecord& device : run.devices) explain_binding(device);
  run.partial = run.partial || round.partial;
  run.seconds = elapsed_.seconds();
}

void Recording::measure_together(const std::vector<suites::SharedLoad>& loads) {
  const ProgressLine progress;
  suites::measure_together(loads, std::cref(progress), run);
  run.seconds = elapsed_.seconds();
}

void Recording::verify_measured() {
  const ProgressLine progress;
  suites::verify_measured(measured_, std::cref(progress), run);
  run.seconds = elapsed_.seconds();
}

void Recording::verify(const std::vector<suites::DevicePlan>& plans, suites::CpuSource source) {
  const ProgressLine progress;
  suites::verify(plans, source, std::cref(progress), run);
  run.seconds = elapsed_.seconds();
}

}  // namespace peakbench::cli
