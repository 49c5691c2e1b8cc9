// Times a user's program with nothing attached, and counts it in further runs on the same input.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/device_record.h"
#include "core/errors.h"
#include "core/os/process.h"
#include "counters/program_counter.h"

namespace peakbench::suites {

struct CountRequest {
  Launch launch;                  // of the first run; the others are silent
  std::optional<double> seconds;  // in place of the timed run
  std::optional<double> bytes;
  std::function<void(const std::string&)> tell;  // hears what the user should know at once

  // Told what each silent run is for. The program's output has the terminal until then.
  std::function<void(const std::string&)> progress;
};

struct ProgramFailed : Unavailable {
  ProgramFailed(const std::string& message, std::vector<std::string> lines)
      : Unavailable(message), last_lines(std::move(lines)) {}

  std::vector<std::string> last_lines;  // of a silent run
};

// Throws BadInput for an argument that would not give the same input twice.
void require_repeatable(const Launch& launch);

// Throws ProgramFailed, Interrupted, and what the counter throws.
ProgramCount count_program(const CountRequest& request, const DeviceRecord& device,
                           counters::ProgramCounter& counter);

}  // namespace peakbench::suites
