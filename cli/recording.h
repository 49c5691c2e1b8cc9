// A run in the making, for every command that measures.
#pragma once

#include <string>
#include <vector>

#include "core/os/stopwatch.h"
#include "core/record.h"
#include "suites/devices.h"
#include "suites/measure.h"
#include "suites/together.h"
#include "suites/verify.h"

namespace peakbench::cli {

class Recording {
 public:
  // Notes the build, host, time and command, and opens the devices. From here on Ctrl-C keeps the
  // finished rows.
  Recording(const std::vector<std::string>& words, const suites::DeviceRequest& request);

  // Shows progress meanwhile. A device that is measured again gains rows.
  void measure(const std::vector<suites::DeviceJobs>& work);

  // Their devices must have been measured.
  void measure_together(const std::vector<suites::SharedLoad>& loads);

  // Counts every row measured so far. A profiler could mark later timings, so it comes last.
  void verify_measured();

  // Counts rows without timing them.
  void verify(const std::vector<suites::DevicePlan>& plans, suites::CpuSource source);

  Run run;
  suites::Machine machine;

 private:
  Stopwatch elapsed_;
  std::vector<suites::DeviceJobs> measured_;
};

}  // namespace peakbench::cli
