#include "results/outcome.h"

#include "results/ceilings.h"
#include "results/program/rating.h"

namespace peakbench::results {

ExitCode outcome(const Run& run) {
  bool any_measured = false;
  for (const DeviceRecord& device : run.devices) {
    for (const Row& row : device.rows) {
      if (row.status == Status::failed) return ExitCode::failed;
      any_measured = any_measured || measured(row) || row.counted;
    }
    if (const ProgramCount* program = program_on(run, device)) return outcome(*program, device);
  }
  if (run.check) {
    if (run.check->verdict == Verdict::falls_short) return ExitCode::failed;
    if (run.check->verdict == Verdict::inconclusive) return ExitCode::could_not_tell;
  }
  return any_measured ? ExitCode::done : ExitCode::could_not_tell;
}

}  // namespace peakbench::results
